import fc from "fast-check";
import { expect, it } from "vitest";
import { differences } from "../../../test/support/close";
import { UNTRACED } from "../../../test/support/gpu-cases";
import { errorIn, regressionCases } from "../../../test/support/numeric-cases";
import { asWritten, tuned } from "./cpu";
import {
  addSums,
  cutRows,
  densityOf,
  referenceSums,
  type Data,
  type Design,
  type Point,
} from "./model";

const DESIGNS = ["doubled", "saturating"] as const;

/** The model as its Stan program reads, term by term. */
function logDensity({ rows, x, y }: Data, { beta, sigma, gamma }: Point, design: Design) {
  const normal = (value: number, mean: number, scale: number) =>
    -0.5 * ((value - mean) / scale) ** 2 - Math.log(scale * Math.sqrt(2 * Math.PI));
  const z = (value: number) =>
    design === "doubled" ? 2 * value : value / (1 + gamma * Math.abs(value));
  let total = Math.log(sigma * Math.exp(-sigma)) - (design === "doubled" ? 0 : gamma);
  for (const each of beta) total += normal(each, 0, 1);
  for (let row = 0; row < rows; row++) {
    const mean = beta.reduce((sum, each, k) => sum + each * z(x[k * rows + row]), 0);
    total += normal(y[row], mean, sigma);
  }
  return total;
}

it.each(DESIGNS)("the %s reference is the model's density and its finite differences", (design) => {
  fc.assert(
    fc.property(regressionCases(30), ({ data, point }) => {
      const at = [...point.beta, point.sigma, point.gamma];
      const moved = (index: number, by: number) => {
        const values = at.with(index, at[index] + by);
        const [sigma, gamma] = values.slice(-2);
        return logDensity(data, { beta: values.slice(0, -2), sigma, gamma }, design);
      };
      const slopes = at.map((_, index) => (moved(index, 1e-6) - moved(index, -1e-6)) / 2e-6);
      const found = densityOf(referenceSums(data, point, design), data.rows, point, design);
      expect(differences(found.logDensity, logDensity(data, point, design), 1e-12)).toEqual([]);
      expect(found.gradient).toHaveLength(at.length - Number(design === "doubled"));
      const scale = Math.hypot(...slopes);
      for (const [index, slope] of found.gradient.entries())
        expect(Math.abs(slope - slopes[index]) / scale).toBeLessThan(1e-6);
    }),
  );
});

it.each(DESIGNS)("the %s loops as written match it", async (design) => {
  await fc.assert(
    fc.asyncProperty(regressionCases(50), async ({ data, point }) => {
      const sums = await asWritten(data, design, UNTRACED).evaluate(point);
      expect(errorIn(sums, data, point, design)).toBeLessThan(1e-12);
    }),
  );
});

it("the tuned kernel matches it across its blocks, in shares, and when it is run again", async () => {
  await fc.assert(
    fc.asyncProperty(regressionCases(2100), fc.nat(), async ({ data, point }, pick) => {
      const cut = 1 + (pick % (data.rows - 1));
      const parts = [cutRows(data, 0, cut), cutRows(data, cut, data.rows - cut)].map((part) => {
        const { evaluate } = tuned(part, UNTRACED);
        evaluate({ ...point, beta: point.beta.toReversed() });
        return evaluate(point);
      });
      const sums = addSums(await Promise.all(parts));
      expect(errorIn(sums, data, point, "doubled")).toBeLessThan(1e-12);
    }),
  );
});
