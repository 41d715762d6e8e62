import { describe, expect, test } from "vitest";
import {
  array,
  changing,
  FLOAT,
  INT,
  programOf,
  python,
  rewritten,
  type Evidence,
} from "../../../../../test/support/python";
import { detectRepeatedWork } from "./detect";

const fixed = (source: string, evidence?: Evidence): string | undefined =>
  rewritten(detectRepeatedWork, source, evidence)?.[0];

const looping = (...lines: string[]): string =>
  [
    "import numpy as np",
    "x = np.ones(9)",
    "for i in range(9):",
    ...lines.map((line) => `    ${line}`),
  ].join("\n");

describe("in a loop", () => {
  test("statements leave with their comments and what they need", () => {
    expect(
      fixed(
        looping("half = x / 2", "# Robust.", "level = np.median(half)  # hot", "print(level + i)"),
      ),
    ).toBe(
      python(`
        import numpy as np
        x = np.ones(9)
        half = x / 2
        # Robust.
        level = np.median(half)
        for i in range(9):
            print(level + i)`),
    );
  });

  test("a result that is changed is copied in each trip", () => {
    const text = fixed(looping("y = np.sort(x)  # hot", "y[0] = i", "print(y)"), {
      values: { x: array([9000]), y: array([9000]) },
    });
    expect(text).toContain('same_y = np.sort(x)\nfor i in range(9):\n    y = same_y.copy("K")');
  });

  test("what a test guards is not worked out ahead of it", () => {
    const text = fixed(looping("if x.size:", "    print(np.max(x) + i)  # hot"), {
      values: { x: array([9000]) },
    });
    expect(text).toContain("    if x.size:\n        print(max_x_for() + i)");
  });

  test.each([
    ["its input is changed", "x[i] = 0", "m = np.median(x)  # hot"],
    ["its input is changed through a view", "x[:4].fill(i)", "m = np.median(x)  # hot"],
    ["its input is set again", "m = np.median(x)  # hot", "x = x + m"],
    ["it draws random numbers", "m = np.random.permutation(x)  # hot"],
    ["it is a fresh buffer", "m = np.zeros(9000)  # hot", "m[i] = 1"],
    ["it accumulates", "x += 1  # hot"],
    ["it is an iterator", "m = map(abs, x)  # hot", "print(next(m))"],
  ])("nothing repeats if %s", (_, ...lines) => {
    expect(fixed(looping(...lines, "print(m)"))).toBeUndefined();
  });

  test("a call that is written three times is made once", () => {
    const text = fixed(
      looping("a = x * i", "print(np.sort(a)[0], np.sort(a)[1], np.sort(a)[2])  # hot"),
      { values: { a: array([9000]) } },
    );
    expect(text).toContain("    sort_a = np.sort(a)\n    print(sort_a[0], sort_a[1], sort_a[2])");
  });

  test("a value that keeps coming back is a key", () => {
    const few = { ...changing(INT), spread: { looks: 30, distinct: 3 } };
    const source = looping("n = int(input())", "print(np.linalg.eigvals(np.eye(n)) * i)  # hot");
    expect(fixed(source, { values: { n: few } })).toContain("def eigvals_n_for(n):");
    expect(
      fixed(source, { values: { n: { ...few, spread: { looks: 30, distinct: 30 } } } }),
    ).toBeUndefined();
  });
});

describe("in calls", () => {
  const calling = (body: string, after = "pass"): string => `
    import numpy as np
    def frequency(g):
        ${body}  # hot
    def report(g):
        p = frequency(g)
        ${after}
    for seed in range(9):
        data = np.full((9, 9), seed)
        report(data)
        report(data)`;
  const evidence = (counts = {}): Evidence => ({
    values: { g: changing(array([9000, 60])) },
    calls: {
      frequency: {
        seen: 100,
        repeats: 90,
        sameObjects: 90,
        arguments: { g: array([9000, 60]) },
        result: array([9000]),
        ...counts,
      },
    },
  });
  const MEAN = "return g.mean(axis=1)";

  test("arrays are remembered by identity, within a bound", () => {
    const text = fixed(calling(MEAN), evidence());
    expect(text).toContain("@remembered\ndef frequency(g):");
    expect(text).toContain("if len(known) > 16:");
    expect(text).not.toMatch(/sha1|deepcopy/);
  });

  test("an array that may change between calls is remembered by its contents", () => {
    expect(fixed(calling(MEAN, "if p[0] < 0: g[0] = 0"), evidence())).toContain("hashlib.sha1(");
  });

  test("a result that a caller changes is copied", () => {
    expect(fixed(calling(MEAN, "p -= 1"), evidence())).toContain("return copy.deepcopy(entry[0])");
  });

  test("a side effect stands in the way", () => {
    expect(fixed(calling(`print(1); ${MEAN}`), evidence())).toBe(
      "`frequency` calls `print`, which does input or output.",
    );
  });

  test("calls whose results differ are no repeats", () => {
    expect(
      detectRepeatedWork(programOf(calling(MEAN), evidence({ differed: 40, repeats: 50 }))),
    ).toEqual([]);
  });

  const recursion = (last: string): string => `
    rate = 2
    def ways(n):
        return rate if n < 2 else ways(n - 1) + ways(n - 2)  # hot
    for n in range(30):
        print(ways(n))
        ${last}`;
  const deep = {
    values: { n: changing(INT) },
    calls: { ways: { seen: 900, repeats: 800, arguments: { n: INT }, result: FLOAT } },
  };

  test("a recursion gets the standard cache", () => {
    expect(fixed(recursion("pass"), deep)).toMatch(
      /@functools\.lru_cache\(maxsize=\d+, typed=True\)\ndef ways/,
    );
  });

  test("a global that is set between calls stands in the way", () => {
    expect(fixed(recursion("rate = n"), deep)).toBe(
      "`ways` reads `rate`, which may be changed between calls.",
    );
  });

  test("so does one that is a loop's own variable", () => {
    const source = recursion("pass").replace(
      "for n in range(30)",
      "for n, rate in enumerate(range(30))",
    );
    expect(fixed(source, deep)).toBe("`ways` reads `rate`, which may be changed between calls.");
  });
});
