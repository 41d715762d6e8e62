import type { Finding, Measurements } from "../report/schema";

/**
 * A pure function of a Report. `Needs` names the study's own parts that it reads, as in
 * `Rule<{ answer: Answer }>`. It also sees runs in progress, where variants may yet be missing.
 */
export type Rule<Needs = unknown> = (report: Measurements & Needs) => Finding[];

const SEVERITIES: Finding["severity"][] = ["high", "medium", "info"];

/** The order within a severity is kept. */
export function worstFirst(findings: readonly Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
}
