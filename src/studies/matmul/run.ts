import { normOf } from "../../domains/linalg/matrix";
import { measureCeilings } from "../../engine/ceilings/measure";
import type { Run } from "../../engine/run";
import type { StudyFile } from "../../session/identify";
import type { Answer } from "./answer";
import type { Params } from "./params";
import { Race } from "./race";
import { sourceOf } from "./source";
import type { Tasks } from "./tasks";

const CORNER = 5;

export async function runStudy(
  run: Run<Tasks>,
  files: readonly StudyFile[],
  params: Params,
): Promise<void> {
  run.stage(files.length > 0 ? "Reading the matrices" : "Drawing random matrices");
  run.pool.start(run.pool.size);
  const { product, input, notes } = await sourceOf(files, params);
  run.publish({ input });

  const race = new Race(run, product, params.samples);
  const { checks, result } = await race.variants();
  const { m, n } = input;
  const corner = Array.from({ length: Math.min(m, CORNER) }, (_, row) => [
    ...result.subarray(row * n, row * n + Math.min(n, CORNER)),
  ]);
  const answer: Answer = { shape: [m, n], checks, norm: normOf(result), corner, notes };
  run.publish({ answer });
  await race.scaling();
  await measureCeilings(run);
}
