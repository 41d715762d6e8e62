import type { Rule } from "./rule";

const modules = import.meta.glob<Rule>(["./rules/*.ts", "!**/*.test.ts"], {
  eager: true,
  import: "rule",
});

/** The rules that hold for any study: each file in rules/ exports one. */
export const GENERAL_RULES: Rule[] = Object.values(modules);
