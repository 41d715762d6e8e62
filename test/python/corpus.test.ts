import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { describe, judge, programsIn, reportOf } from "../../corpus/programs.mjs";

// These causes cannot arise on one core.
const needsTwoCores = ({ name }) => /gil|oversubscribed|single-threaded/.test(name);
const programs = programsIn("corpus/tuned").filter(
  (program) => availableParallelism() >= 2 || !needsTwoCores(program),
);

// A neighbour on the machine can take a run's cores, which moves its shares.
test.for(programs)("$name", { retry: 4 }, (program) => {
  const report = reportOf(program);
  const wanted = program.labels.length > 0 ? { line: true, cause: true } : { quiet: true };
  expect(judge(program, report), describe(program, report)).toMatchObject(wanted);
  expect(report.answer.exitCode).toBe(0);
});
