import { withSource, type FileRef } from "../../io/source";
import { wholeJson } from "../../io/whole-file";
import { z } from "../../report/zod";
import { RECORDING_VERSION, recordingSchema, type Recording } from "./recording";

const ofThisVersion = z
  .looseObject({
    whyslowRecording: z.literal(RECORDING_VERSION, { error: "a newer whyslow wrote it" }),
  })
  .pipe(recordingSchema);

export function readRecording(file: FileRef): Recording {
  return withSource(file, (source) => wholeJson(source, ofThisVersion, "recording"));
}
