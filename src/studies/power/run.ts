import type { Run } from "../../engine/run";
import { InputError } from "../../report/input-error";
import type { StudyFile } from "../../session/identify";
import type { Params } from "./params";
import { runFiles } from "./run-files";
import { runModel } from "./run-model";
import type { Tasks } from "./tasks";

export async function runStudy(
  run: Run<Tasks>,
  files: readonly StudyFile[],
  params: Params,
): Promise<void> {
  const misplaced = (
    files.length > 0 ? (["shard"] as const) : (["order", "nullFiles"] as const)
  ).find((name) => params[name] !== undefined);
  if (misplaced) {
    throw new InputError(
      `${misplaced} is only for ${files.length > 0 ? "simulated replicates" : "ms files"}.`,
    );
  }
  await (files.length > 0 ? runFiles(run, files, params) : runModel(run, params));
}
