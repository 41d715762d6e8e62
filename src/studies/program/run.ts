import { readRecording } from "../../domains/python/read";
import { summarise } from "../../domains/python/summarise";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, [{ ref }]) => {
  run.stage("Reading the recording");
  const recording = readRecording(ref);
  run.stage("Looking for causes");
  return summarise(recording);
};
