// Scores the rules on labelled programs: node corpus/score.mjs [--keep DIR] [--show] PATH...
// With --keep, a recording in DIR is used again, so that rules can be tried without the wait.
import { parseArgs } from "node:util";
import { describe, judge, programsIn, reportOf } from "./programs.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { keep: { type: "string" }, show: { type: "boolean" } },
});

const tally = { slow: 0, line: 0, cause: 0, rewritten: 0, healthy: 0, quiet: 0 };
for (const program of positionals.flatMap(programsIn)) {
  const report = reportOf(program, values.keep);
  const verdict = judge(program, report);
  for (const [name, holds] of Object.entries(verdict)) tally[name] += Number(holds);
  const isRight = verdict.slow ? verdict.line && verdict.cause : verdict.quiet;
  console.log(`${isRight ? "right" : "WRONG"}  ${program.name}  ${describe(program, report)}`);
  if (!values.show) continue;
  for (const { severity, title, evidence, fix } of report.findings)
    console.log(`  [${severity}] ${title}\n    ${evidence}\n    ${fix}`);
  for (const { diff, obstacle } of report.answer.suggestions) console.log(diff ?? `  ${obstacle}`);
}
console.log(
  `Of ${tally.slow} slow programs: ${tally.line} right lines, ${tally.cause} right causes, ${tally.rewritten} rewrites offered. Of ${tally.healthy} healthy ones: ${tally.quiet} with nothing above info.`,
);
