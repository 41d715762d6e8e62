/** Studies recognise their own files, so adding one changes nothing here. */
import { sniff, type InputFile, type Sniffed } from "../io/sniff";
import type { FileRef } from "../io/source";
import { reportJsonIn } from "../report/html";
import { fileError } from "../report/input-error";
import { findPart, STUDIES } from "../studies/table";

interface Claim {
  /** The part that the file would play, in words fit for a message. */
  role: string;
  /** `certain` for a format that is the study's own; `possible` for one that it could be told to read. */
  strength: "certain" | "likely" | "possible";
  /** Whether several files may share the role. */
  many?: boolean;
}

/** Runs on every file that is dropped, so it judges by the first bytes and imports little. */
export type Recognise = (file: Sniffed) => Claim | null;

export interface ClaimedFile extends InputFile {
  /** By study. Empty for a saved Report and for an index. */
  claims: Record<string, Claim>;
}

export interface StudyFile extends ClaimedFile {
  role: string;
}

const REPORT_START = /^\s*\{\s*"format"\s*:\s*\d+\s*,\s*"study"/;

/** `studies` narrows whom to ask. */
export async function identify(
  refs: readonly FileRef[],
  studies = Object.keys(STUDIES),
): Promise<ClaimedFile[]> {
  const modules = import.meta.glob<{ recognise: Recognise }>("../studies/*/recognise.ts");
  const recognisers = await Promise.all(studies.map((id) => findPart(modules, id)));
  return refs.map((ref) => {
    const sniffed = sniff(ref);
    const { kind, advice, text } = sniffed;
    if (kind === "index") return { ref, kind, claims: {} };
    if (REPORT_START.test(reportJsonIn(text))) return { ref, kind: "json", claims: {} };
    const claims = studies.flatMap((id, index) => {
      const claim = recognisers[index]?.recognise(sniffed);
      return claim ? [[id, claim]] : [];
    });
    if (claims.length === 0 && advice) throw fileError(ref.name, null, advice);
    return { ref, kind, claims: Object.fromEntries(claims) };
  });
}
