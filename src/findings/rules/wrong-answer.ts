import type { Rule } from "../rule";

export const wrongAnswer: Rule = ({ variants }) =>
  variants
    .filter(({ agrees }) => agrees === false)
    .map(({ id, label }) => ({
      rule: "wrong-answer",
      severity: "high",
      title: `“${label}” gives a different answer`,
      evidence:
        "Its result on this input does not match the other variants', so it is given no speed-up.",
      fix: "Do not rely on this variant. Near a zero denominator, rounding alone can cause this.",
      variant: id,
      view: "variants",
    }));
