/** Which studies could read each file. */
import { adviceOnProfile } from "../domains/profiles/unread";
import { sniff, type InputFile } from "../io/sniff";
import type { FileRef } from "../io/source";
import { reportJsonIn } from "../report/html";
import { fileError } from "../report/input-error";
import type { Match } from "../studies/runner";
import { RUNNERS } from "../studies/runners";
import { STUDY_IDS, type StudyId } from "../studies/table";
import { adviceOnKind, adviceOnText } from "./unclaimed";

export interface IdentifiedFile extends InputFile {
  /** Empty for a saved Report and for an index. */
  matches: Map<StudyId, Match>;
  /** For a text that no study claims: what it seems to be, and what to do. */
  advice?: string;
}

const REPORT_START = /^\s*\{\s*"format"\s*:\s*\d+\s*,\s*"study"/;

/** Asks every study, or `only` that one. */
export async function identify(
  refs: readonly FileRef[],
  only?: StudyId,
): Promise<IdentifiedFile[]> {
  const studies = await Promise.all(
    (only ? [only] : STUDY_IDS).map(async (id) => ({ id, ...(await RUNNERS[id].recognise?.()) })),
  );
  return refs.map((ref) => {
    const sniffed = sniff(ref);
    const { kind, text } = sniffed;
    const matches = new Map<StudyId, Match>();
    if (kind === "index") return { ref, kind, matches };
    if (REPORT_START.test(reportJsonIn(text))) return { ref, kind: "json", matches };
    const otherKind = adviceOnProfile(sniffed) ?? adviceOnKind(sniffed);
    for (const { id, recognise } of studies) {
      const match = recognise?.(sniffed);
      if (match && (only || !otherKind || match.confidence === "certain")) matches.set(id, match);
    }
    const advice = otherKind ?? sniffed.advice;
    if (matches.size === 0 && advice) throw fileError(ref.name, null, advice);
    const isClaimed = [...matches.values()].some(({ confidence }) => confidence !== "if asked");
    if (isClaimed || only || kind !== "text") return { ref, kind, matches };
    return { ref, kind, matches, advice: adviceOnText(sniffed) };
  });
}
