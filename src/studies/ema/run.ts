import { finalsOf } from "../../domains/series/paths";
import { referenceAverages, withGapsWeighted } from "../../domains/series/reference";
import { readSeries, simulatePrices } from "../../domains/series/source";
import { measureLimits } from "../../engine/benchmark/limits";
import type { Run } from "../../engine/run";
import type { StudyFile } from "../../session/identify";
import type { Answer, Input } from "./answer";
import type { Params } from "./params";
import { Race } from "./race";
import type { Tasks } from "./tasks";

export async function runStudy(
  run: Run<Tasks>,
  [file]: readonly StudyFile[],
  params: Params,
): Promise<void> {
  run.stage(file ? "Reading the series" : "Simulating prices");
  run.pool.start(run.pool.size);
  const { values, nameOf, leftOut, caveats, ...shape } = file
    ? await readSeries(file, params)
    : simulatePrices(params);
  const { paths, steps } = shape;
  const gaps = values.reduce((count, value) => count + Number(!Number.isFinite(value)), 0);
  const input: Input = { file: file?.ref.name, simulated: !file, paths, steps, gaps };
  run.results.caveats.push(...caveats);
  run.publish({ input });

  const alpha = 2 / (params.lookback + 1);
  const reference = run.pool.locally("The float64 reference", () =>
    referenceAverages(values, shape, alpha),
  );
  const last = finalsOf(reference, shape).map((value, path) => ({ name: nameOf(path), value }));

  const race = new Race(run, withGapsWeighted(values, shape, alpha), params.samples);
  const checks = await race.variants(reference);
  const answer: Answer = { checks, last, byVariant: race.finals, leftOut };
  run.publish({ answer });
  await race.sizes();
  await measureLimits(run, values.length, () => race.scaling());
}
