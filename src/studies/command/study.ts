import { UNNAMED_PROGRAM } from "../../analysis/scaling";
import { schemas } from "../../domains/timings/answer";
import { resultsOf } from "../../domains/timings/results";
import type { TablePreview } from "../../domains/timings/roles";
import { RULES, supersededFor } from "../../domains/timings/rules";
import { answerSection, describeInput } from "../../domains/timings/sections";
import type { Parsed } from "../../report/levels";
import type { Report } from "../../report/schema";
import { defineStudy } from "../study";
import { summary } from "./summary";

/** Names come from a table's cells and from what a program printed, so they can be anything. */
function withoutNames(report: Report<Parts>): Report<Parts> {
  const { input } = report;
  const { programs } = report.answer;
  const labels = programs.map(({ label }) => label);
  const parts = [...new Set(programs.flatMap(({ timings }) => timings.map(({ name }) => name)))];
  const relabelled = <Named extends { label: string }>(named: Named): Named => ({
    ...named,
    label: labels.length > 1 ? `Program ${labels.indexOf(named.label) + 1}` : UNNAMED_PROGRAM,
  });
  const numbered = programs.map((program) => ({
    ...relabelled(program),
    timings: program.timings.map(({ name, seconds }) => ({
      name: `Part ${parts.indexOf(name) + 1}`,
      seconds,
    })),
  }));
  return {
    ...report,
    ...resultsOf(numbered, report.machine),
    input: { ...input, commands: input.commands?.map(relabelled) },
  };
}

export type Parts = Parsed<typeof schemas> & { detail: TablePreview; question: TablePreview };

export const study = defineStudy<Parts>({
  id: "command",
  scope: "These are times of your own program, taken from outside. Nothing inside it was profiled.",
  ...schemas,
  linkHolds:
    "times, memory, the names that you gave to programs and their parts, and which numerical libraries were loaded, but no command line or module",
  forLink(report, rediagnose) {
    const cleared = { ...report, params: { ...report.params, columns: undefined } };
    return report.input.hasCommands ? rediagnose(withoutNames(cleared)) : cleared;
  },
  hideable: { label: "Hide the names of programs and their parts", hide: withoutNames },
  summary,
  rules: RULES,
  supersedes: ({ answer }) => (answer ? supersededFor(answer) : []),
  describeInput,
  present: answerSection,
});
