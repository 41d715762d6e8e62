import { parameter, type Params } from "../../domains/power/params";
import { InputError } from "../../report/input-error";
import type { RunStudy } from "../runner";
import { runFiles } from "./run-files";
import { runModel } from "./run-model";
import { REPLICATES_LABEL } from "./summary";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, files, params) => {
  const hasFiles = files.length > 0;
  const others: (keyof Params)[] = hasFiles ? ["shard"] : ["order", "nullFiles"];
  const misplaced = others.find((name) => params[name] !== undefined);
  if (misplaced) {
    const use = hasFiles ? "simulated replicates" : "ms files";
    throw new InputError(`${parameter(misplaced)} is only for ${use}.`);
  }
  run.spans.keep(REPLICATES_LABEL);
  return hasFiles ? runFiles(run, files, params) : runModel(run, params);
};
