import { prepareCnn } from "../../domains/training/cnn";
import { train } from "../../domains/training/train";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = (run, files, params) => {
  run.stage("Reading the sentences");
  run.pool.start(1);
  const refs = files.map(({ ref }) => ref);
  return train(run, params.samples, () => prepareCnn(refs, params));
};
