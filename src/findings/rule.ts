import type { Finding, Report } from "../report/schema";

/** A pure function of a Report. It may be given one that is still being measured. */
export type Rule = (report: Report) => Finding[];

const SEVERITIES: Finding["severity"][] = ["high", "medium", "info"];

/** The worst first; within a severity, in the order of the rules. */
export function applyRules(report: Report, rules: readonly Rule[]): Finding[] {
  return rules
    .flatMap((rule) => rule(report))
    .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
