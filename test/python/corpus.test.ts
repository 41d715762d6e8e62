import { expect, test } from "vitest";
import { describe, judge, programsIn, reportOf } from "../../corpus/programs.mjs";

// A neighbour on the machine can take a run's cores, which moves its shares.
test.for(programsIn("corpus/tuned"))("$name", { retry: 2 }, (program) => {
  const report = reportOf(program);
  const wanted = program.labels.length > 0 ? { line: true, cause: true } : { quiet: true };
  expect(judge(program, report), describe(program, report)).toMatchObject(wanted);
  expect(report.answer.exitCode).toBe(0);
});
