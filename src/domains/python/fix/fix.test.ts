import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { predictedGain } from "./prediction";
import { timeInTurn } from "./timing";
import { redirector } from "./redirect";
import { samePrinted, sameTextFile } from "./same-text";

describe("timing in turn", () => {
  /** Times that scatter by a tenth, from a fixed sequence. */
  function clock() {
    let state = 7;
    const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
    return (seconds: number, noise = 0.1) =>
      async () =>
        seconds * Math.exp(noise * 2 * (uniform() + uniform() + uniform() - 1.5));
  }

  test.each([
    [0.1, "faster", 2],
    [3, "slower", 2],
    [0.7, "faster", 3],
  ])("with a runner of %s against 1 ends as %s in %s rounds", async (seconds, verdict, rounds) => {
    const runs = clock();
    const [timing] = await timeInTurn(runs(1, 0.01), [runs(seconds, 0.01)]);
    expect([timing?.judgement.verdict, timing?.after.length]).toEqual([verdict, rounds]);
  });

  test("calls an equal runner faster less than once in 50", async () => {
    const runs = clock();
    let wins = 0;
    for (let trial = 0; trial < 300; trial++) {
      const [timing] = await timeInTurn(runs(1), [runs(1)]);
      wins += Number(timing?.judgement.verdict === "faster");
    }
    expect(wins).toBeLessThan(6);
  });

  test("spends no rounds on a runner that is already beaten, or has withdrawn", async () => {
    const runs = clock();
    const timings = await timeInTurn(runs(1, 0.01), [runs(0.9), runs(0.1, 0.01), async () => null]);
    expect(timings.map((timing) => timing?.after.length)).toEqual([2, 2, undefined]);
  });
});

describe("redirecting paths", () => {
  const redirect = redirector("/m", ["/home/a b/work"], ["/scratch/me/out_7.npy"]);

  test.each([
    ['open("/home/a b/work/x")', 'open("/m/home/a b/work/x")'],
    ['f"/scratch/{user}/out_{n}"', 'f"/m/scratch/{user}/out_{n}"'],
    ["--out=/scratch/me/out_7", "--out=/m/scratch/me/out_7"],
    ["-o/scratch/me", "-o/m/scratch/me"],
  ])("moves %s", (text, moved) => expect(redirect(text)).toBe(moved));

  test.each([
    '"/home/a b/work2"',
    '"/scratch/you"',
    'x + "/s"',
    "a / b",
    "https://host/scratch/me",
    "#!/scratch/me",
  ])("leaves %s", (text) => expect(redirect(text)).toBe(text));

  test("can always be undone", () => {
    const piece = fc.constantFrom("/home/a b/work", "/scratch", "/", '"', " ", "=", "x", "\n");
    const text = fc.array(piece).map((pieces) => pieces.join(""));
    const far = redirector("/tmp/root", ["/home/a b/work"], ["/scratch/x"]);
    fc.assert(
      fc.property(text, (each) => void expect(far(each).replaceAll("/tmp/root", "")).toBe(each)),
    );
  });
});

test("a number that varies by itself is a result, unless it looks like a clock", () => {
  const isUnsteady = (a: string, b: string) =>
    samePrinted([`n 5\n${a}`, `n 5\n${b}`], `n 5\n${a}`, 10).isUnsteady;
  expect(isUnsteady("mean 0.51", "mean 0.49")).toBe(true);
  expect(isUnsteady("9.51", "9.49")).toBe(false);
  expect(isUnsteady("pid 40511", "pid 40518")).toBe(false);
});

test("in a file, a steady time is data, and a labelled one is a duration", () => {
  const differs = (a: string, b: string) => Boolean(sameTextFile([a, a], b, 1).difference);
  expect(differs("dose,40 ms\n", "dose,41 ms\n")).toBe(true);
  expect(differs("took 40 ms\n", "took 4 ms\n")).toBe(false);
});

test("a prediction follows Amdahl's law, and pays once for compiling", () => {
  const judgement = { speedUp: 4, interval: null, verdict: "faster" } as const;
  expect(predictedGain(judgement, 0.8, 0).speedup).toBeCloseTo(2.5);
  expect(predictedGain(judgement, 0.8, 0.1).speedup).toBeCloseTo(2);
});
