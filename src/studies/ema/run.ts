import { finalsOf } from "../../domains/series/paths";
import { referenceAverages, withGapsWeighted } from "../../domains/series/reference";
import { readSeries, simulatePrices } from "../../domains/series/source";
import { measureLimits } from "../../engine/benchmark/limits";
import type { RunStudy } from "../runner";
import type { Answer, Input } from "./answer";
import { Race } from "./race";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, [file], params) => {
  run.stage(file ? "Reading the series" : "Simulating prices");
  run.pool.start(run.pool.size);
  const { values, nameOf, leftOut, caveats, ...shape } = file
    ? await readSeries(file, params)
    : simulatePrices(params);
  const { paths, steps } = shape;
  const gaps = values.reduce((count, value) => count + Number(!Number.isFinite(value)), 0);
  const input: Input = { file: file?.ref.name, simulated: !file, paths, steps, gaps };
  run.caveat(...caveats);
  run.emit({ type: "input", input });

  const alpha = 2 / (params.lookback + 1);
  const reference = run.pool.locally("The float64 reference", () =>
    referenceAverages(values, shape, alpha),
  );
  const last = finalsOf(reference, shape).map((value, path) => ({ name: nameOf(path), value }));

  const race = new Race(run, withGapsWeighted(values, shape, alpha), params.samples);
  const checks = await race.variants(reference);
  const answer: Answer = { checks, last, byVariant: race.finals, leftOut };
  run.emit({ type: "answer", answer });
  await race.sizes();
  await measureLimits(run, values.length, () => race.scaling());
  return { input, answer };
};
