import { normOf } from "../../domains/linalg/matrix";
import { measureCeilings } from "../../engine/ceilings/measure";
import type { RunStudy } from "../runner";
import type { Answer } from "./answer";
import { Race } from "./race";
import { sourceOf } from "./source";
import type { Parts } from "./study";

const CORNER = 5;

export const runStudy: RunStudy<Parts> = async (run, files, params) => {
  run.stage(files.length > 0 ? "Reading the matrices" : "Drawing random matrices");
  run.pool.start(run.pool.size);
  const { product, input, notes } = await sourceOf(files, params);
  run.emit({ type: "input", input });

  const race = new Race(run, product, params.samples);
  const { checks, result } = await race.variants();
  const { m, n } = input;
  const corner = Array.from({ length: Math.min(m, CORNER) }, (_, row) => [
    ...result.subarray(row * n, row * n + Math.min(n, CORNER)),
  ]);
  const answer: Answer = { shape: [m, n], checks, norm: normOf(result), corner, notes };
  run.emit({ type: "answer", answer });
  await race.scaling();
  await measureCeilings(run);
  return { input, answer };
};
