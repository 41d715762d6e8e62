import { expect, test } from "vitest";
import { python, rewritten } from "../../../../../test/support/python";
import { detectJitCompile } from "./detect";

/** The function that begins on `line` was decorated and compiled `count` times. */
function after(source: string, line: number, count: number): string[] | null {
  const at = { file: "main.py", line };
  const record = {
    ...at,
    at,
    name: "f",
    copies: count,
    count,
    seconds: 1,
    cached: false,
    arguments: {},
  };
  return rewritten(detectJitCompile, source, {
    inside: ["numba:compile"],
    process: { compiled: [record] },
  });
}

const nested = (between: string): string => `
  from numba import njit
  def run(x, rate):
      @njit
      def f(y):
          return rate * y

      ${between}
      return f(x)  # hot
`;

test("moves an inner function out, and passes it what it read", () => {
  expect(after(nested("x += 1"), 3, 9)).toEqual([
    python(`
      from numba import njit
      @njit
      def f(rate, y):
          return rate * y


      def run(x, rate):
          x += 1
          return f(rate, x)
    `),
  ]);
});

test("leaves a function whose compiled code has frozen a value that then changes", () => {
  expect(after(nested("f(x); rate = 2"), 3, 9)).toEqual([
    "`rate` may change after `f` is compiled.",
  ]);
});

test.for([
  ["2.5", "@njit(cache=True)"],
  ["float(input())", "The cache would keep this run's value of `RATE`."],
])("caches on disk only what is the same in every run: %s", ([value, wanted]) => {
  const source = `
    from numba import njit
    RATE = ${value}
    @njit
    def f(y):
        return RATE * y
    f(1)  # hot
  `;
  expect(after(source, 3, 1)?.[0]).toContain(wanted);
});
