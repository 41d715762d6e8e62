import { gradientPlan, predictPlacements } from "../../domains/regression/benchmark";
import { densityOf, referenceSums } from "../../domains/regression/model";
import { pointsFor, readData, simulateData } from "../../domains/regression/source";
import { Benchmark } from "../../engine/benchmark/benchmark";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, [file], params) => {
  run.stage(file ? "Reading the table" : "Simulating the data");
  run.pool.start(run.pool.size);
  const source = file ? await readData(file, params) : simulateData(params);
  const { data, rowsWithGaps, response, leftOut } = source;
  const { rows, predictors } = data;
  const input: Parts["input"] = {
    file: file?.ref.name,
    simulated: !file,
    rows,
    predictors,
    rowsWithGaps,
  };
  run.emit({ type: "input", input });

  const points = pointsFor(predictors, params);
  const point = points[points.length - 1];
  const [doubled, saturating] = (["doubled", "saturating"] as const).map((design) =>
    run.pool.locally("The float64 reference", () =>
      densityOf(referenceSums(data, point, design), rows, point, design),
    ),
  );
  const { logDensity, gradient } = doubled;
  const names = [...source.predictors.map((name) => `beta[${name}]`), "sigma"];
  const parameters = [...point.beta, point.sigma].map((value, index) => ({
    name: names[index],
    value,
    gradient: gradient[index],
  }));

  const plan = gradientPlan(data, points, { doubled, saturating });
  const benchmark = new Benchmark(run, plan, params.samples);
  const checked = await benchmark.measure();
  const wasPlaced = checked.some(({ check }) => check.steps);
  const answer: Parts["answer"] = {
    checks: checked.map(({ check }) => check),
    ...(!wasPlaced && { predicted: predictPlacements(data, params.evaluations) }),
    last: { response, logDensity, parameters },
    byVariant: Object.fromEntries(checked.map(({ variant, finals = [] }) => [variant.id, finals])),
    gamma: point.gamma,
    leftOut,
  };
  run.emit({ type: "answer", answer });
  await benchmark.sweepSizes();
  await benchmark.measureLimits("tuned", rows * (predictors + 1));
  return { input, answer };
};
