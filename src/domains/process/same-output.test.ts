import { describe, expect, it } from "vitest";
import { sameOutput } from "./same-output";

const agrees = (original: string, other: string) => sameOutput([original, original], other).agrees;

describe("the same output", () => {
  it.each([
    ["took 1.52 s", "took 980 ms"],
    ["fit took 1 min 2 s.", "fit took 9.1 seconds."],
    ["real\t1m2.003s", "real\t0m0.400s"],
    ["Elapsed time: 12.25", "Elapsed time: 0.5"],
    ["user system elapsed\n1.2 0.1 1.3", "user system elapsed\n0.2 0.0 0.2"],
    ["elapsed_time=1.5, n=3", "elapsed_time=0.2, n=3"],
    ["Time taken for fit: 1.52.", "Time taken for fit: 0.31."],
    ['{"seconds": 1.25}', '{"seconds": 0.5}'],
    ["(1+2.0000000000001j)", "(1+2.0000000000002j)"],
    ["Time: 1.25", "Time: 0.75"],
    ["done in 0:01:02.5", "done in 0:00:07"],
    ["step 1     12.5ms/step", "step 1      2.5ms/step"],
    ["read at 1,200 rows/s (31.5 MB/s)", "read at 88 rows/s (2 GB/s)"],
    ["Performance: 41.2 ns/day", "Performance: 150.9 ns/day"],
    [
      "\r 10%|# | 1/9 [00:01<00:09]\r100%|##| 9/9 [01:10<00:00,  1.02s/it]",
      "100%|##| 9/9 [00:00<00:00, 95.20it/s]",
    ],
    [
      `${new Date().toISOString()} INFO go`,
      `${new Date(Date.now() + 61_001).toISOString()} INFO go`,
    ],
    ["x = 0.30000000000000004", "x = 0.3"],
    ["[-1.2345678901234e-07  2.5]", "[-1.2345678901239e-07 2.5]"],
  ])("%j and %j agree", (a, b) => expect(agrees(`n = 4\n${a}`, `n = 4\n${b}`)).toBe(true));

  it.each([
    ["9007199254740993", "9007199254740992"],
    ["mean 0.123456", "mean 0.123457"],
    ["x = 1.23456789012", "x = 1.23456799012"],
    ["x = 1.23456789012", "x = -1.23456789012"],
    ["x = 1.23456789012", "x = nan"],
    ["3", "3.0"],
    ["16S reads", "18S reads"],
    ["Ne 500 s 0.01 h 0.5", "Ne 600 s 0.01 h 0.5"],
    ["eta = 0.25", "eta = 0.35"],
    ["a b", "a  b"],
    ["max 5 min 3", "max 6 min 3"],
    ["N 100 s = 0.1", "N 200 s = 0.1"],
    ["speed 5 m/s over 3 m", "speed 5 m/s over 4 m"],
    ["speed 5 m/s", "speed 6 m/s"],
    ["it took 12 steps", "it took 13 steps"],
    ["mean fixation time: 12.5", "mean fixation time: 12.6"],
    ["peak at 2001-03-04 10:00:00", "peak at 2001-03-04 11:00:00"],
    ["a\nb", "b\na"],
    ["a\nb", "a"],
    ["", "a"],
  ])("%j and %j differ", (a, b) => expect(agrees(a, b)).toBe(false));

  it("gets through a number of many digits", () => {
    const digits = "7".repeat(100_000);
    expect(agrees(digits, `${digits}x`)).toBe(false);
  });

  it("gives the first line that differs, and the largest difference that was allowed", () => {
    expect(sameOutput(["2.00000000000\n\nk 7\nk 8"], "2.00000000020\n\nk 9\nk 1")).toEqual({
      agrees: false,
      largestDifference: expect.closeTo(1e-10, 14),
      varying: 0,
      difference: { line: 3, expected: "k 7", actual: "k 9" },
    });
  });

  it("learns what varies by itself, and still compares the rest of its line", () => {
    const originals = ["/tmp/tmpa_1x holds 12", "/tmp/tmp9zq holds 12"];
    expect(sameOutput(originals, "/tmp/tmpk holds 12")).toMatchObject({ agrees: true, varying: 1 });
    expect(sameOutput(originals, "/tmp/tmpk holds 13").agrees).toBe(false);
  });

  it("learns that lines come in any order, or in any number", () => {
    const shuffled = ["a 1\nb 2\nc 3", "b 2\na 1\nc 3"];
    expect(sameOutput(shuffled, "c 3\nb 2\na 1").agrees).toBe(true);
    expect(sameOutput(shuffled, "c 4\nb 2\na 1").difference).toMatchObject({ actual: "c 4" });
    const retried = ["retry\nsum 5", "retry\nretry\nsum 5", "sum 5"];
    expect(sameOutput(retried, "retry\nretry\nretry\nsum 5").agrees).toBe(true);
    expect(sameOutput(retried, "retry\nsum 6").agrees).toBe(false);
  });

  it.each([[["", ""]], [["took 2 s", "took 2 s"]], [["Start\npi 3.141", "Start\npi 3.139"]]])(
    "finds nothing stable in %j",
    (originals) => expect(sameOutput(originals, originals[0]).agrees).toBeNull(),
  );
});
