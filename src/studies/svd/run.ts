import { formatShape } from "../../domains/linalg/describe";
import { loadMatrix, plainSlice, rankCaveats, svdPlan } from "../../domains/linalg/svd";
import { Benchmark } from "../../engine/benchmark/benchmark";
import { measureCeilings } from "../../engine/ceilings/measure";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, [file], params) => {
  run.stage(file ? "Reading the matrix" : "Drawing a random matrix");
  run.pool.start(1);
  const { matrix, dtype, name, notes } = await loadMatrix(file, params);
  const slice = plainSlice(matrix);
  if (slice !== matrix) {
    run.caveat(
      `The plain method ran on the leading ${formatShape(slice.rows, slice.columns)} block. Its time for the whole is extrapolated, and likely too low, since the block fits the caches better.`,
    );
  }
  const input: Parts["input"] = {
    random: !file,
    rows: matrix.rows,
    columns: matrix.columns,
    file: name,
  };
  run.emit({ type: "input", input });

  const [plain, tuned] = await new Benchmark(
    run,
    svdPlan(matrix, slice, dtype),
    params.samples,
  ).measure();
  run.caveat(...rankCaveats(tuned.spectrum, dtype));
  const answer: Parts["answer"] = { ...tuned.spectrum, checks: [plain.check, tuned.check], notes };
  run.emit({ type: "answer", answer });
  await measureCeilings(run);
  return { input, answer };
};
