import type { RunParts } from "../engine/events";
import { FORMAT, type Report } from "../report/schema";
import type { Study } from "../studies/study";

type Contents<Parts extends RunParts> = Omit<
  Report<Parts>,
  "format" | "study" | "created" | "findings"
> & { created?: string };

/** Every Report is made here: from a run, from `whyslow scale`, or from other Reports. */
export function createReport<Parts extends RunParts>(
  study: Study<Parts>,
  { created = new Date().toISOString(), ...contents }: Contents<Parts>,
): Report<Parts> {
  // A saved Report is recognised by how it begins: its format, then its study.
  const report: Report<Parts> = {
    format: FORMAT,
    study: study.id,
    created,
    ...contents,
    findings: [],
  };
  return { ...report, findings: study.diagnose(report) };
}
