/** What there is to try. */
import { LEAST_EFFECT } from "../../../analysis/compare/judge";
import { diagnose, rewritesOf } from "../diagnose";
import type { Recording } from "../recording";
import type { Version } from "./files";

export interface Lead {
  rule: string;
  file?: string;
  line?: number;
  /** Each has the whole new text of the files that it changes. */
  candidates: { title: string; files: Version }[];
}

/** A smaller saving is not worth the runs that it would take to show. */
const LEAST_SECONDS = 0.05;

/** The greatest gain first. Causes that another explains better come last. */
export function leadsOf(recording: Recording): Lead[] {
  const diagnosis = diagnose(recording);
  const least = Math.max(LEAST_SECONDS, LEAST_EFFECT * recording.run.wall);
  return [...diagnosis.causes, ...diagnosis.superseded].flatMap((cause) => {
    const { rule, file, line, saving } = cause;
    const candidates = saving < least ? [] : rewritesOf(diagnosis, cause).candidates;
    return candidates.length > 0 ? { rule, file, line, candidates } : [];
  });
}

export function leadOfEdit(files: Version, recording: Recording): Lead {
  const { file, line } = diagnose(recording).causes.find((cause) => cause.file in files) ?? {};
  return { rule: "edit", file, line, candidates: [{ title: "Your edit", files }] };
}
