import type { Answer } from "../../src/studies/profile/answer";
import { runStudy } from "./in-process";

/** The Report of a profile whose name says nothing of its format. */
export async function readProfile(content: string | Uint8Array, settings = {}) {
  const report = await runStudy({ run: content }, settings, "profile");
  return { ...report, answer: report.answer as Answer };
}
