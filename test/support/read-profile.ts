import type { Answer } from "../../src/domains/profiles/answer";
import { runStudy } from "./in-process";

/** The Report of a profile whose name says nothing of its format. */
export async function readProfile(content: string | Uint8Array, settings = {}) {
  const report = await runStudy({ run: content }, settings, "profile");
  return { ...report, answer: report.answer as Answer };
}
