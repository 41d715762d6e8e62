import { InputError } from "../../report/input-error";
import type { RunStudy } from "../runner";
import { runFiles } from "./run-files";
import { runModel } from "./run-model";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, files, params) => {
  const misplaced = (
    files.length > 0 ? (["shard"] as const) : (["order", "nullFiles"] as const)
  ).find((name) => params[name] !== undefined);
  if (misplaced) {
    throw new InputError(
      `${misplaced} is only for ${files.length > 0 ? "simulated replicates" : "ms files"}.`,
    );
  }
  return files.length > 0 ? runFiles(run, files, params) : runModel(run, params);
};
