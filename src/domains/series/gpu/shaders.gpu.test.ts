import fc from "fast-check";
import { expect, it } from "vitest";
import { seriesCases } from "../../../../test/support/numeric-cases";
import { Tracer } from "../../../engine/tracer";
import { errorOf } from "../reference";
import { Tasks } from "../tasks";
import { launchesAsWritten } from "../variants";

const tasks = new Tasks(new Tracer(0));

it.each([
  ["gpu-as-written", 6, launchesAsWritten],
  ["gpu-read-back", 6, ({ steps }) => steps],
  ["gpu-per-step", 20, ({ steps }) => steps],
  ["gpu-per-path", 200, () => 1],
  ["gpu-scan", 300, () => 3],
] as const)("%s matches the reference in float32", async (id, mostSteps, launches) => {
  await fc.assert(
    fc.asyncProperty(seriesCases(mostSteps), async ({ problem, reference }) => {
      const { result, counts } = await tasks.trial(await tasks.prepare({ id, problem }));
      tasks.release();
      expect(errorOf(result, reference, problem)).toBeLessThan(1e-4);
      expect(counts?.dispatches).toBe(launches(problem));
    }),
    { numRuns: 20 },
  );
});
