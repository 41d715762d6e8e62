import { readProfile } from "../../domains/profiles/importers";
import { answerOf, traceOf } from "../../domains/profiles/summarise";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

/** One pass over one file, so the coordinating worker does it and no pool is started. */
export const runStudy: RunStudy<Parts> = async (run, [{ ref }], { table }) => {
  const { format, profile } = await readProfile(ref, run.stage("Reading the profile"), table);
  run.stage("Looking for patterns");
  const input = { file: ref.name, format, bytes: ref.size };
  // The engine's own caveats are about its timings, and it made none.
  return { input, answer: answerOf(profile), caveats: profile.caveats, ...traceOf(profile) };
};
