import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { noValues, QUANTITIES } from "../quantities";
import { summarise } from "../summarise";
import { answerSection } from "../tables";
import { binomialQuantile, cutoffOf, powerOf, replicatesNeeded, wilsonInterval } from "./power";

const sample = (values: number[], replicates = values.length) => ({
  sorted: Float64Array.from(values).sort(),
  replicates,
});
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

function normals(state: number) {
  const uniform = () => (state = (state * 48_271) % (2 ** 31 - 1)) / (2 ** 31 - 1);
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return (count: number, mean = 0) => Array.from({ length: count }, () => mean + normal());
}

/** Every quantity gets the same values. */
function answerFor(nulls: (number | null)[], alternatives: (number | null)[], rate = 0.05) {
  const values = noValues();
  for (const name of QUANTITIES)
    [values.null[name], values.alternative[name]] = [nulls, alternatives];
  return summarise(values, rate);
}

describe("the pieces, against SciPy", () => {
  it("Wilson's interval", () => {
    const { low, high } = wilsonInterval(0.85, 200);
    expect([low, high]).toEqual([expect.closeTo(0.7939442, 6), expect.closeTo(0.8928641, 6)]);
  });

  it("binomial quantiles, also where the first terms underflow", () => {
    const both = (trials: number) => [0.025, 0.975].map((p) => binomialQuantile(trials, 0.05, p));
    expect([both(20), both(200), both(1e6)]).toEqual([
      [0, 3],
      [4, 16],
      [49573, 50428],
    ]);
  });
});

describe("the cut-off", () => {
  it("is the null's value of rank ⌊rate × (n + 1)⌋", () => {
    expect(cutoffOf(sample(upTo(99)), 0.05)).toBe(95);
    expect(cutoffOf(sample(upTo(99)), 0.29)).toBe(71);
  });

  it.each([0.05, 0.01, 0.03, 0.5])("at %d needs just as many replicates as it says", (rate) => {
    const needed = replicatesNeeded(rate);
    expect(cutoffOf(sample(upTo(needed)), rate)).toBe(needed);
    expect(cutoffOf(sample(upTo(needed - 1)), rate)).toBeNull();
  });

  it("needs nine in ten of the null to be defined", () => {
    expect([90, 89].map((n) => cutoffOf(sample(upTo(n), 100), 0.05))).toEqual([86, null]);
  });
});

describe("power", () => {
  it("is not given where the null ties at an extreme that nothing passes", () => {
    const nulls = upTo(100).map((rank) => Math.min(1, rank / 93));
    const { D } = answerFor(nulls, [0.5, 1, 1]).statistics;
    expect(D).toMatchObject({ cutoff: null, falsePositives: null, power: null, tied: 0.08 });
    expect(answerSection(answerFor(nulls, [1])).lead.join()).toMatch(/No cut-off exists.*D \(8%\)/);
    expect(answerFor(nulls, [1, 2]).statistics.fd).toMatchObject({
      cutoff: 1,
      power: { value: 0.5 },
    });
  });

  it("is right on average for a normal shift, and its interval covers the truth", () => {
    // Φ(2 − 1.6449)
    const truth = 0.63876;
    const draw = normals(7);
    const found = upTo(600).map(() => powerOf(sample(draw(200)), sample(draw(200, 2)), 0.05));
    const covered = found.filter(({ low, high }) => low <= truth && truth <= high).length / 600;
    expect(found.reduce((total, { value }) => total + value, 0) / 600).toBeCloseTo(truth, 1);
    expect(covered).toBeGreaterThan(0.93);
    expect(covered).toBeLessThan(0.995);
  });

  it("looks in the lower tail for D3 and RNDmin, where the 2 SE rule does not", () => {
    const nulls = upTo(99).map((value) => value - 50);
    const { D, D3, RNDmin } = answerFor(nulls, [-46, -45, -60, null]).statistics;
    expect([D.cutoff, D3.cutoff, RNDmin.cutoff]).toEqual([45, -45, -45]);
    expect([D, D3, RNDmin].map(({ power }) => power.value)).toEqual([0, 0.5, 0.5]);
    // The SD is √825, so the bar is 5.77, which 44 of the 99 exceed.
    expect(D3.twoStandardErrors).toEqual({ claimed: 0, falsePositives: 0.44444 });
  });

  it("keeps to the rate whatever the ties and gaps, and loses no replicate from a histogram", () => {
    const value = fc.oneof(fc.constantFrom(0, 0, 1), fc.double({ min: -5, max: 5, noNaN: true }));
    const column = fc.array(fc.option(value, { freq: 30 }), { maxLength: 120, size: "max" });
    fc.assert(
      fc.property(column, column, (nulls, alternatives) => {
        const answer = answerFor(nulls, alternatives, 0.1);
        expect(answerFor(nulls.toReversed(), alternatives, 0.1)).toEqual(answer);
        for (const summary of Object.values(answer.statistics)) {
          const { falsePositives, power, histogram, alternative } = summary;
          expect(falsePositives ?? 0).toBeLessThanOrEqual(0.1);
          const ordered = power ? [0, power.low, power.value, power.high, 1] : [];
          expect(ordered).toEqual(ordered.toSorted((a, b) => a - b));
          expect(histogram?.alternative.reduce((a, b) => a + b) ?? 0).toBe(alternative.defined);
          expect(histogram?.null.length ?? 0).toBeLessThan(50);
        }
      }),
    );
  });
});
