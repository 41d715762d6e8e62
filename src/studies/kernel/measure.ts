import { median } from "../../analysis/statistics";
import { inBatches, modulePlan } from "../../domains/kernel-module/benchmark";
import type { Script } from "../../domains/kernel-module/module";
import { Benchmark } from "../../engine/benchmark/benchmark";
import { errorMessage, fileError } from "../../report/input-error";
import type { Outcome, StudyRun } from "../runner";
import type { Parts } from "./study";

type Measure = (
  run: StudyRun<Parts>,
  script: Script,
  params: Parts["params"],
) => Promise<Outcome<Parts>>;

const measureAll: Measure = async (run, script, params) => {
  run.stage("Loading the module");
  const outline = await run.pool.call(0, "Loading the module", "outline", script);
  const size = params.size ?? outline.size;
  const input: Parts["input"] = { file: script.name, bytes: new Blob([script.code]).size, size };
  run.emit({ type: "input", input });

  const plan = modulePlan(script, { ...outline, size }, params.tolerance);
  const benchmark = new Benchmark(run, plan, params.samples);
  const checked = await benchmark.check();
  run.caveat(...checked.flatMap(({ caveats }) => caveats));
  // The reference is borne out when another variant matches it.
  checked[0].agrees = checked.some(({ agrees }) => agrees) || null;
  const variants = await benchmark.time(checked);
  const answer = {
    values: checked[0].values,
    checks: benchmark.remaining(checked).map(({ check }) => check),
  };
  run.emit({ type: "answer", answer });

  await benchmark.sweepSizes();
  const [fastest] = variants
    .filter(({ backend, agrees }) => backend === "js" && agrees !== false)
    .toSorted((a, b) => median(a.seconds) - median(b.seconds));
  const batches = new Benchmark(run, inBatches(plan, run.pool.size), params.samples);
  await batches.sweepWorkers([fastest.id]);
  return { input, answer };
};

/** A module can end its own worker: by exiting, by filling the memory, or with a stray rejection. */
export const measure: Measure = (run, script, params) =>
  measureAll(run, script, params).catch((error: unknown) => {
    const reason = /^Worker \d+ crashed: (.*)/.exec(errorMessage(error))?.[1];
    throw reason === undefined
      ? error
      : fileError(script.name, null, `it ended its worker: ${reason}`);
  });
