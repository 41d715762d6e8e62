import fc from "fast-check";
import { expect, it } from "vitest";
import { errorIn, regressionCases } from "../../../../test/support/numeric-cases";
import { Tracer } from "../../../engine/tracer";
import { MAX_PREDICTORS } from "../model";
import { Tasks } from "../tasks";
import { VARIANTS } from "../variants";
import { predictPlacements } from "./predicted";

const tasks = new Tasks(new Tracer(0));
const cases = regressionCases(3000, fc.constantFrom(1, MAX_PREDICTORS));

it.each(["gpu-upload", "gpu-resident", "gpu-coefficients", "gpu-fused"] as const)(
  "%s matches the reference in float32",
  async (id) => {
    await fc.assert(
      fc.asyncProperty(cases, async ({ data, point }) => {
        const { result } = await tasks.trial(await tasks.prepare({ id, data, points: [point] }));
        tasks.release();
        expect(errorIn(result, data, point, VARIANTS[id].design)).toBeLessThan(1e-5);
      }),
      { numRuns: 8 },
    );
  },
);

it("takes the steps that are predicted where there is no GPU", async () => {
  await fc.assert(
    fc.asyncProperty(cases, async ({ data, point }) => {
      for (const { variant: id, steps } of predictPlacements(data, 2)) {
        const key = await tasks.prepare({ id, data, points: [point, point] });
        expect((await tasks.trial(key)).steps).toEqual(steps);
      }
      tasks.release();
    }),
    { numRuns: 2 },
  );
});
