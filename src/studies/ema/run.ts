import { averagesPlan } from "../../domains/series/benchmark";
import { finalsOf, referenceAverages, withGapsWeighted } from "../../domains/series/reference";
import { readSeries, simulatePrices } from "../../domains/series/source";
import { Benchmark } from "../../engine/benchmark/benchmark";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, [file], params) => {
  run.stage(file ? "Reading the series" : "Simulating prices");
  run.pool.start(run.pool.size);
  const { values, nameOf, leftOut, caveats, ...shape } = file
    ? await readSeries(file, params)
    : simulatePrices(params);
  const { paths, steps } = shape;
  const gaps = values.reduce((count, value) => count + Number(!Number.isFinite(value)), 0);
  const input: Parts["input"] = { file: file?.ref.name, simulated: !file, paths, steps, gaps };
  run.caveat(...caveats);
  run.emit({ type: "input", input });

  const alpha = 2 / (params.lookback + 1);
  const reference = run.pool.locally("The float64 reference", () =>
    referenceAverages(values, shape, alpha),
  );
  const last = finalsOf(reference, shape).map((value, path) => ({ name: nameOf(path), value }));

  const plan = averagesPlan(withGapsWeighted(values, shape, alpha), reference);
  const benchmark = new Benchmark(run, plan, params.samples);
  const checked = await benchmark.measure();
  const byVariant = Object.fromEntries(
    checked.flatMap(({ variant, finals }) => (finals ? [[variant.id, finals]] : [])),
  );
  const answer: Parts["answer"] = {
    checks: checked.map(({ check }) => check),
    last,
    byVariant,
    leftOut,
  };
  run.emit({ type: "answer", answer });
  await benchmark.sweepSizes();
  await benchmark.measureLimits("tuned", values.length);
  return { input, answer };
};
