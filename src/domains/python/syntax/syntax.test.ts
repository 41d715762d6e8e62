import { describe, expect, test } from "vitest";
import { applyEdits, codeOf, indent, insertAfter, insertBefore } from "./edit";
import { removeStatements, replaceStatements } from "./edit";
import { effectsOf, whyImpure, whyVaries } from "./effects";
import { fullName } from "./imports";
import { parseExpression, parseModule } from "./module";
import { descendants, enclosingLoops, functionAt, keyOf, nodeAt, same } from "./query";
import { statementAt, textOf } from "./query";
import { freshName, isReadAfter } from "./scopes";
import { spell } from "./spell";
import { substitute } from "./substitute";
import type { Node } from "./tree";

const parse = (text: string) => parseModule("a.py", text)!;
const find = (text: string, code: string) =>
  descendants(parse(text)).findLast((node) => textOf(node) === code)!;
const shape = (node: Node): string =>
  node.children.length > 0 ? `${node.kind}(${node.children.map(shape).join(" ")})` : textOf(node);

describe("parsing", () => {
  test.each([
    ["not a < b < c and d", "Expr(BoolOp(UnaryOp(Compare(a b c)) d))"],
    ["-a ** -b * 1. + 2.e3", "Expr(BinOp(BinOp(UnaryOp(BinOp(a UnaryOp(b))) 1.) 2.e3))"],
    ["x = yield", "Assign(x yield)"],
    ["a[1:, ::k]", "Expr(Subscript(a Tuple(Slice(1) Slice(k))))"],
    [
      `rf"\\{a!r:>{w}}{{b}}{d["k"]}"`,
      'Expr(JoinedStr(FormattedValue(a FormattedValue(w)) FormattedValue(Subscript(d "k"))))',
    ],
    [
      "with (p / q).open() as (a, b), c: pass",
      "With(withitem(Call(Attribute(BinOp(p q))) Tuple(a b)) withitem(c) pass)",
    ],
    ["\ufeffif a: \\\r\n  b\r\n\f\r\nelif c:\r\n\tprint", "If(a Expr(b) If(c Expr(print)))"],
    ["match a:\n  case P():\n    b\n", "Opaque(Expr(b))"],
    ["if a:\n  b = t'{c}'\n  d", "If(a b = t'{c}' Expr(d))"],
  ])("%j", (text, expected) => expect(parse(text).body.map(shape)).toEqual([expected]));

  test.each(["(".repeat(1e5), "x = 'a\n", "if a:\nb", "if a:\n    b\n  c"])(
    "refuses %#",
    (text) => {
      expect(parseModule("a.py", text)).toBeNull();
    },
  );
});

test("finds what the recorder names", () => {
  const module = parse("@cache\ndef f(é):\n    return 'é😀' + g(é)\n");
  expect(functionAt(module, 1)?.name).toBe("f");
  expect(textOf(nodeAt(module, 3, { column: 22, endLine: 3, endColumn: 27 })!)).toBe("g(é)");
  const keys = ["self.a[ i ]", "a[0x10]", `c["it's"]`, "a[i + 1]"].map((code) =>
    keyOf(parseExpression(code)!),
  );
  expect(keys).toEqual(["self.a[i]", "a[16]", `c["it's"]`, null]);
  expect(same(parseExpression("(a+1)*'b'")!, parseExpression('(a + 1) * "b"')!)).toBe(true);
  expect(same(parseExpression("a + 1")!, parseExpression("a + 1.0")!)).toBe(false);
  expect(freshName(module, "g")).toBe("g_2");
});

test.each([
  ["import numpy as np", "np.linalg.inv", "numpy.linalg.inv"],
  ["from numpy.linalg import inv as I", "I", "numpy.linalg.inv"],
  ["from numpy import *", "sum", "numpy.sum"],
  ["from numpy import *", "len", "len"],
  ["def len(): pass", "len", null],
  ["try: import cupy as xp\nexcept: import numpy as xp", "xp.dot", null],
])("after %j, %s is %s", (before, code, name) => {
  expect(fullName(find(`${before}\n${code}(x)`, code))).toBe(name);
});

test.each([
  ["", "B[i] = A[i] * 2", true],
  ["", "print(A, A.sum())", true],
  ["", "c = A.copy(); c[0] = 1", true],
  ["def g(m): return m[0] + 1", "g(A)", true],
  ["", "A[i] += 1", false],
  ["", "A = B", false],
  ["g = lambda: A.fill(0)", "g()", false],
  ["def g(): A[0] = 1\nsteps = [g]", "steps[0]()", false],
  ["both = [A, B]", "both[i] += 1", false],
  ["v = A.T[0]", "v *= 2", false],
  ["", "for k, row in enumerate(A): row.fill(0)", false],
  ["", "np.add(B, B, A)", false],
  ["", "np.exp(B, out=A[0])", false],
  ["", "unknown([A])", false],
  ["def g(m): m[0] = 1", "g(m=A)", false],
  ["def g(): A[0] = 1", "g()", false],
  ["def g(m): return m[1:]", "g(A)[0] = 1", false],
  ["def g(m, n, k):\n  m[0] = 1\n  if k: g(n, m, k - 1)", "g(B, A, 1)", false],
  [
    "class C:\n  def __init__(self, m): self.m = m\n  def step(self): self.m[0] = 1\nc = C(A)",
    "c.step()",
    false,
  ],
  ["", "match i:\n    case 1: pass", false],
])("after %j, a loop with %j leaves A alone: %s", (before, body, isInvariant) => {
  const text = `import numpy as np\nA = np.eye(3)\n${before}\nfor i in range(3):\n  y = np.linalg.inv(A)\n  ${body}`;
  const call = find(text, "np.linalg.inv(A)");
  expect(whyVaries(call as never, enclosingLoops(call)[0]) === null).toBe(isInvariant);
});

test.each([
  ["a = a.copy(); a[0] = 1; return a", null],
  ["t = 0\n  for x in a: t += x\n  return t", null],
  ["r = []\n  for x in a: r.append(x)\n  return f(r)", null],
  ["a.sort()", "may change `a`"],
  ["global n; n = 1", "sets `n`"],
  ["return np.random.rand()", "calls `np.random.rand`, which draws random numbers"],
  ["return a.frob('secret')", "calls `a.frob`, whose effects are not known"],
])("purity of %j", (body, reason) => {
  expect(whyImpure(functionAt(parse(`import numpy as np\ndef f(a):\n  ${body}`), 2)!)).toBe(reason);
});

test("lists a region's effects", () => {
  expect(effectsOf(parse("x = self.a + b\nself.rows.append(x)").body)).toMatchObject({
    reads: new Set(["self.a", "b", "self.rows", "x"]),
    rebinds: new Set(["x"]),
    mutates: new Set(["self.rows"]),
  });
});

test.each([
  ["x = 1\nprint(x)", 1, true],
  ["x = 1\nfor x in a: print(x)", 1, false],
  ["x = 1\nif a: x = 2\nprint(x)", 1, true],
  ["while a:\n  print(x)\n  x = 1", 3, true],
  ["def f(): return x\nx = 1", 2, true],
])("in %j, x is read after line %i: %s", (text, line, expected) => {
  expect(isReadAfter("x", statementAt(parse(text), line)!)).toBe(expected);
});

describe("editing", () => {
  test("keeps comments, indentation, line ends and strings", () => {
    const text = "\ufeffif a:\r\n  # why\r\n  b = '''\r\n x'''  # é\r\n  c  # gone\r\n  d";
    const [b, c, d] = [3, 5, 6].map((line) => statementAt(parse(text), line)!);
    const edits = [
      insertBefore(b, "p"),
      replaceStatements(b, `if q:\n${indent(codeOf(b))}`),
      removeStatements(c),
      insertAfter(d, "r"),
    ];
    expect(applyEdits(text, edits)).toBe(
      "\ufeffif a:\r\n  p\r\n  # why\r\n  if q:\r\n    b = '''\r\n x'''  # é\r\n  # gone\r\n  d\r\n  r",
    );
  });

  test("unfolds a block on one line, and fills an emptied one", () => {
    const text = "for i in a: b; c\nif d:\n\te\n";
    const [b, e] = [1, 3].map((line) => statementAt(parse(text), line)!);
    expect(applyEdits(text, [insertAfter(b, "x"), removeStatements(e)])).toBe(
      "for i in a:\n\tb\n\tx\n\tc\nif d:\n\tpass\n",
    );
  });

  test.each([
    ["x - x * f(x)[x]", "a - b", "a - b - (a - b) * f(a - b)[a - b]"],
    ["x ** x + (x).T", "-a", "(-a) ** -a + (-a).T"],
    ["f(x)", "a, b", "f((a, b))"],
  ])("in %s, puts %s for x", (code, value, expected) => {
    expect(
      substitute(parseExpression(code)!, (node) => (textOf(node) === "x" ? value : null)),
    ).toBe(expected);
  });

  test.each([
    ["import numpy as N\n", "numpy.vstack", "N.vstack", ""],
    ["from numpy import zeros\n", "numpy.vstack", "vstack", "from numpy import vstack\n"],
    ["'''Doc.'''\n", "numpy.linalg.solve", "np.linalg.solve", "import numpy as np\n"],
    ["import scipy.stats\n", "scipy.linalg.solve", "solve", "from scipy.linalg import solve\n"],
    ["#!/bin/python\n", "functools.cache", "functools.cache", "import functools\n"],
  ])("after %j, spells %s", (before, name, spelling, added) => {
    const { text, edits } = spell(name, find(`${before}x = 1\n`, "x"));
    expect([text, applyEdits(`${before}x = 1\n`, edits)]).toEqual([
      spelling,
      `${before}${added}x = 1\n`,
    ]);
  });
});
