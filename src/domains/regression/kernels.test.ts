import fc from "fast-check";
import { expect, it } from "vitest";
import { differences } from "../../../test/support/close";
import { UNTRACED } from "../../../test/support/gpu-cases";
import { gpuStatus } from "../../engine/gpu/adapter";
import { Tracer } from "../../engine/tracer";
import { VARIANTS } from "./variants";
import { asWritten, tuned } from "./cpu";
import {
  addSums,
  cutRows,
  densityOf,
  errorOf,
  MAX_PREDICTORS,
  referenceSums,
  type Data,
  type Design,
  type Point,
  type Sums,
} from "./model";
import { pointsFor, simulateData } from "./source";
import { Tasks } from "./tasks";

const DESIGNS = ["doubled", "saturating"] as const;

function cases(mostRows: number, predictors = fc.integer({ min: 1, max: 7 })) {
  return fc
    .record({ rows: fc.integer({ min: 2, max: mostRows }), predictors, seed: fc.nat() })
    .map((asked) => ({
      data: simulateData(asked).data,
      point: pointsFor(asked.predictors, { evaluations: 1, seed: asked.seed })[0],
    }));
}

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

function errorIn(sums: Sums, data: Data, point: Point, design: Design) {
  const [found, expected] = [sums, referenceSums(data, point, design)].map((each) =>
    densityOf(each, data.rows, point, design),
  );
  return errorOf(found, expected, data.rows);
}

it.each(DESIGNS)("the %s reference is the model's density and its finite differences", (design) => {
  fc.assert(
    fc.property(cases(30), ({ data, point }) => {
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
    fc.asyncProperty(cases(50), async ({ data, point }) => {
      const sums = await asWritten(data, design, UNTRACED).evaluate(point);
      expect(errorIn(sums, data, point, design)).toBeLessThan(1e-12);
    }),
  );
});

it("the tuned kernel matches it across its blocks, in shares, and when it is run again", async () => {
  await fc.assert(
    fc.asyncProperty(cases(2100), fc.nat(), async ({ data, point }, pick) => {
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

// e2e/gpu.spec.ts runs the shaders on any machine. This adds more shapes where Node has an adapter.
it
  .skipIf("missing" in (await gpuStatus()))
  .each(["gpu-upload", "gpu-resident", "gpu-coefficients", "gpu-fused"] as const)(
  "%s matches it in float32",
  async (id) => {
    const tasks = new Tasks(new Tracer(0));
    await fc.assert(
      fc.asyncProperty(cases(3000, fc.constantFrom(1, MAX_PREDICTORS)), async ({ data, point }) => {
        const { result } = await tasks.trial(await tasks.prepare({ id, data, points: [point] }));
        tasks.release();
        expect(errorIn(result, data, point, VARIANTS[id].design)).toBeLessThan(1e-5);
      }),
      { numRuns: 8 },
    );
  },
);
