import { describe, expect, test } from "vitest";
import { array, changing, FLOAT, INT, list, rewritten } from "../../../../test/support/python";
import type { Value } from "../recording";
import { detectExplicitInverse } from "./explicit-inverse/detect";
import { detectNoBlas } from "./no-blas/detect";
import { detectSlowParse } from "./slow-parse/detect";
import { detectSparseFormat } from "./sparse-format/detect";
import { detectTemporaries } from "./temporaries/detect";
import { detectTinyCalls } from "./tiny-calls/detect";

const TEXT: Value = { kind: "text", type: "str", length: 19 };
const lines = (...parts: string[]): string => parts.join("\n");

describe("temporaries", () => {
  const first = (expression: string, values: Record<string, Value>): string | undefined =>
    rewritten(detectTemporaries, `import numpy as np\nout = ${expression}  # hot`, { values })?.[0];
  const distances = "np.sqrt(((a[:, None] - b[None]) ** 2).sum(axis=2))";

  test("takes distances with cdist, unless they are few", () => {
    expect(first(distances, { a: array([900, 40]), b: array([800, 40]) })).toContain("cdist(a, b)");
    expect(first(distances, { a: array([90, 4]), b: array([80, 4]) })).toBeUndefined();
  });

  test("keeps 64-bit integers away from cdist", () => {
    const [a, b] = [array([900, 40], "int64"), array([800, 40], "int64")];
    expect(first(distances, { a, b })).not.toContain("cdist");
  });

  test.each([
    ["pool <= x[:, None]", 'np.sort(pool), x, "right"'],
    ["x[:, None] > pool", 'np.sort(pool), x, "left"'],
    ["pool > x[:, None]", 'np.sort(-pool), -x, "left"'],
  ])("counts %s by a search", (test, search) => {
    expect(first(`(${test}).sum(axis=1)`, { pool: array([9000]), x: array([4000]) })).toContain(
      search,
    );
  });

  test("moves steps that work in place into the blocks", () => {
    const source = lines("d = a[:, None] - b  # hot", "d /= s", "out = d.max(axis=2)");
    const values = { a: array([900, 40]), b: array([800, 40]), d: array([900, 800, 40]), s: FLOAT };
    expect(rewritten(detectTemporaries, source, { values })?.[0]).toContain(
      "    d = a[rows, None] - b\n    d /= s\n    blocks.append(d.max(axis=2))",
    );
  });

  test("is quiet where a size is not known", () => {
    const values = { a: array([900, 40]), b: array([800]) };
    expect(first("(a[:n, None] * unknown).sum(axis=1)", values)).toBeUndefined();
  });
});

describe("no-blas", () => {
  const product = (dtype: string): string[] | null =>
    rewritten(detectNoBlas, "import numpy as np\nc = a @ a.T  # hot", {
      values: { a: array([400, 500], dtype) },
    });

  test("checks at run time that floats are exact", () => {
    expect(product("int64")?.[0]).toMatch(
      />= 2\*\*53:\s+return a @ b[^]*c = exact_matmul\(a, a\.T\)/,
    );
  });

  test("sees a product of slices whose bounds are not known", () => {
    const values = { a: array([400, 500], "int16") };
    expect(
      rewritten(detectNoBlas, "c = a[:, k:] @ a[:, :-k].T  # hot", { values, trips: 4 }),
    ).toHaveLength(1);
    expect(
      rewritten(detectNoBlas, "c = a[:, k:] @ a[:, :-k].T  # hot", { values, trips: 1e5 }),
    ).toBeNull();
  });

  test("is quiet about floats", () => expect(product("float64")).toBeNull());
});

describe("explicit-inverse", () => {
  const inside = ["numpy:solve"];
  const steps = (change: string): string =>
    lines(
      "import numpy as np",
      "for _ in range(n):",
      `    ${change}`,
      "    u = np.linalg.solve(a, u)  # hot",
    );

  test("solves with a slice whose size is unknown, since the call is slow", () => {
    const source = "import numpy as np\nw = np.linalg.inv(a[:n, :n]) @ u[:n]  # hot";
    const evidence = { values: { a: array([900, 900]), u: array([900]), n: INT } };
    expect(
      rewritten(detectExplicitInverse, source, {
        ...evidence,
        inside: ["numpy:inv"],
        trips: 3,
      })?.[0],
    ).toContain("np.linalg.solve(a[:n, :n], u[:n])");
  });

  test("factors before the loop only a matrix that stays the same", () => {
    const [a, u] = [array([300, 300]), changing(array([300]))];
    expect(
      rewritten(detectExplicitInverse, steps("pass"), { values: { a, u }, inside })?.[0],
    ).toMatch(/lu_factor\(a\)\nfor/);
    expect(
      rewritten(detectExplicitInverse, steps("a[0, 0] += 1"), {
        values: { a: changing(a), u },
        inside,
      }),
    ).toBeNull();
  });
});

describe("sparse-format", () => {
  const rewrites = (format: string, ...body: string[]): string[] | null => {
    const a: Value = {
      kind: "sparse",
      type: `scipy.${format}_matrix`,
      shape: [900, 900],
      dtype: "float64",
      format,
    };
    const source = lines(
      "import scipy.sparse as sp",
      `a = sp.${format}_matrix((n, n))`,
      "for i in range(n):",
      ...body.map((line) => `    ${line}`),
    );
    return rewritten(detectSparseFormat, source, {
      values: { a: changing(a), i: changing(INT) },
      inside: ["scipy/sparse:__setitem__"],
    });
  };

  test("collects sums as triplets, whose indices may count from the end", () => {
    expect(rewrites("csr", "a[i, i - 1] -= 2  # hot")?.[0]).toMatch(
      /values\.append\(-2\)[^]*np\.mod\(columns, a\.shape\[1\]\)/,
    );
  });

  test("holds a matrix that is read or overwritten as LIL", () => {
    for (const line of ["a[i, i] = 2  # hot", "a[i, i] += a[0, 0]  # hot"])
      expect(rewrites("csc", line)).toEqual([
        expect.stringMatching(/a = a\.tolil\(\)\nfor[^]*\na = a\.tocsc\(\)/),
      ]);
  });

  test("leaves a matrix whose own arrays the loop reads", () => {
    expect(rewrites("csr", "a[i, i] = a.indptr[i]  # hot")).toEqual([
      "`a` is also used in ways that need its present format.",
    ]);
  });

  test("is quiet about LIL", () => expect(rewrites("lil", "a[i, i] = 2  # hot")).toBeNull());
});

describe("slow-parse", () => {
  const values = { text: changing(TEXT), texts: list(20_000, "str") };
  const rewrites = (...body: string[]): string[] | null =>
    rewritten(
      detectSlowParse,
      lines(
        "from datetime import datetime",
        "import pandas as pd",
        "for text in texts:",
        ...body.map((line) => `    ${line}`),
      ),
      { values, trips: 20_000, inside: ["dateutil:parse"] },
    );

  test("does not let the first date decide between day and month", () => {
    expect(rewrites("hours.append(pd.to_datetime(text).hour)  # hot")?.[0]).toContain(
      'pd.to_datetime(texts, format="mixed")',
    );
  });

  test("does not parse a text that the loop would skip", () => {
    const all = rewrites("if not text:", "    continue", "out.append(pd.to_datetime(text))  # hot");
    expect(all).toEqual([expect.stringContaining("pd.Timestamp(text)")]);
  });

  test("leaves odd texts and odd formats to strptime", () => {
    const parse = (format: string): string | undefined =>
      rewrites(`day = datetime.strptime(text, "${format}")  # hot`)?.[0];
    expect(parse("%d.%m.%Y")).toMatch(
      /r"\(\\d\\d\)\\\.[^]*if not match:\s+return datetime\.strptime/,
    );
    expect(parse("%y-%j")).toBe("The format has fields that only strptime can read.");
  });

  test("reads a table at once only if the loop does nothing else", () => {
    const row = 'rows.append([float(x) for x in text.split(",")])  # hot';
    expect(rewrites(row)?.[0]).toContain(
      'np.loadtxt(texts, delimiter=",", comments=None, ndmin=2)',
    );
    expect(rewrites(row, "print(text)")).toEqual([
      "The loop does more than convert the fields of each line to floats.",
    ]);
  });
});

describe("tiny-calls", () => {
  const df: Value = {
    kind: "frame",
    type: "pandas.DataFrame",
    shape: [50_000, 3],
    items: ["float64", "str"],
  };
  const ofTable = (...source: string[]): string[] | null =>
    rewritten(detectTinyCalls, lines("import math, random", "import pandas as pd", ...source), {
      values: { df, i: changing(INT) },
      inside: ["pandas:apply"],
    });
  const ofPoints = (...body: string[]): string[] | null =>
    rewritten(
      detectTinyCalls,
      lines("from scipy.stats import t", "for x in xs:", ...body.map((line) => `    ${line}`)),
      {
        values: { xs: array([1000]), x: changing(FLOAT), p: changing(FLOAT) },
        inside: ["scipy:cdf"],
      },
    );

  test("turns a row's arithmetic and branches into columns", () => {
    expect(
      ofTable(
        'df["c"] = df.apply(lambda r: math.atan(r.a) if 0 < r["b"] < 1 else 0.0, axis=1)  # hot',
      )?.[0],
    ).toContain('np.where((0 < df["b"]) & (df["b"] < 1), np.arctan(df["a"]), 0.0)');
  });

  test("still draws a random number for each row", () => {
    expect(ofTable('df["c"] = df.apply(lambda r: r.a + random.random(), axis=1)  # hot')).toEqual([
      expect.stringContaining('[r["a"] + random.random() for _, r in plain_rows(df)]'),
    ]);
  });

  test("leaves a row that is used as a Series", () => {
    expect(ofTable("for i, row in df.iterrows():  # hot", "    print(row.max())")).toEqual([
      "A row is used as a Series, and not only by its columns' names.",
    ]);
  });

  test("does not put off writes that the loop can see", () => {
    expect(ofTable("for i in df.index:", '    df.loc[i, "a"] = df["a"].sum()  # hot')).toEqual([
      "`df` is changed in the loop, and used there in other ways too.",
    ]);
  });

  test("keeps NumPy's degrees of freedom in a group", () => {
    const all = ofTable(
      "import numpy as np",
      'for k, g in df.groupby("k"):',
      '    out[k] = np.std(g["a"])  # hot',
    );
    expect(all?.[0]).toContain('df.groupby("k")["a"].std(ddof=0)');
  });

  test("passes all points at once, unless a trip needs the one before", () => {
    expect(ofPoints("out.append(t.cdf(x, 4))  # hot")?.[0]).toContain("t.cdf(np.asarray(xs), 4)");
    expect(ofPoints("p = t.cdf(x + p, 4)  # hot")).toEqual([
      expect.stringContaining("one trip may need the one before"),
    ]);
  });
});
