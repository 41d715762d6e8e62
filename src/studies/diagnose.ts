import { GENERAL_RULES } from "../findings/general";
import { applyRules, type Rule } from "../findings/rule";
import type { Finding, Report } from "../report/schema";
import type { Study } from "./study";

export function findingsOf(report: Report, study: Study): Finding[] {
  const general: Rule = () =>
    applyRules(report, GENERAL_RULES).filter(({ rule }) => !study.supersedes?.includes(rule));
  return applyRules(report, [...study.rules, general]);
}
