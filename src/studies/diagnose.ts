import { GENERAL_RULES } from "../findings/general";
import { applyRules } from "../findings/rule";
import type { Finding, Report } from "../report/schema";
import type { Study } from "./study";

export function findingsOf(report: Report, study: Study): Finding[] {
  return applyRules(report, [...study.rules, ...GENERAL_RULES]);
}
