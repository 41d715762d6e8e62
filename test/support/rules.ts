import { worstFirst } from "../../src/findings/rule";

/** These rules' findings alone, on as much of a Report as they read. */
export function applyRules(report, rules) {
  return worstFirst(rules.flatMap((rule) => rule(report)));
}
