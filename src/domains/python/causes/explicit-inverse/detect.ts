import type { Program } from "../../program/program";
import { dottedName, statementOf } from "../../syntax/query";
import { found, type Detector, type Found } from "../detector";
import { offer } from "../draft";
import { byHome, hotExpressions, hottest, statementsOf, timesRun } from "../sites";
import { factorBeforeLoop, keepLastFactors } from "./factor-once";
import { factoringAt, isUnchanged, type Factoring } from "./factoring";
import { explicitInverse } from "./rule";
import { solveByFactors, solveOnTheSpot } from "./solve";
import { usesOf } from "./uses";

/** With fewer rows, the call itself costs as much as the factoring. */
const LEAST_ROWS = 30;
const LEAST_CALLS = 4;

const rowsOf = ({ array }: Factoring): number => array.shape.at(-2) || Infinity;

function secondsIn(program: Program, factorings: Factoring[]): number {
  const region = statementsOf(factorings.map(({ call }) => call));
  if (factorings[0].array.kind === "tensor") return program.secondsIn(region, "self");
  return program.secondsInLibrary(region, ({ name }) =>
    factorings.some((it) => it.callee === name),
  );
}

function describe(program: Program, form: "multiplied" | "repeated", all: Factoring[]): Details {
  const region = statementsOf(all.map(({ call }) => call));
  const at = hottest(program, region);
  const { call, callee, matrix, array } = all.find((each) => statementOf(each.call) === at)!;
  const name = dottedName(matrix) ?? undefined;
  const shape = array.shape.some(Number.isNaN) ? undefined : array.shape;
  const facts = { form, callee, name, shape, calls: timesRun(program, call) };
  return { at, line: call.line, region, seconds: secondsIn(program, all), facts };
}

type Details = Parameters<typeof found<ReturnType<typeof explicitInverse.facts.parse>>>[1];

function repeated(program: Program, factorings: Factoring[]): Found {
  const details = describe(program, "repeated", factorings);
  return found(explicitInverse, {
    ...details,
    saving: details.seconds * Math.min(0.97, 1 - 1 / details.facts.calls.trips),
    supersedes: ["repeated-work", "python-loop", "single-threaded"],
    rewrites: () =>
      offer(() => factorBeforeLoop(program, factorings) ?? keepLastFactors(program, factorings)),
  });
}

function multiplied(program: Program, factoring: Factoring): Found[] {
  const { call, callee, array } = factoring;
  const isLarge = rowsOf(factoring) >= LEAST_ROWS || array.shape.length > 2;
  const uses = callee.endsWith("inv") && isLarge && usesOf(program, call);
  if (!uses) return [];
  const details = describe(program, "multiplied", [factoring]);
  return [
    found(explicitInverse, {
      ...details,
      saving: details.seconds * (array.kind === "sparse" ? 0.95 : 0.7),
      supersedes: ["python-loop", "single-threaded"],
      rewrites: () =>
        offer(
          () => solveOnTheSpot(program, factoring, uses),
          () => (uses[0].node === call ? null : solveByFactors(program, factoring, uses)),
        ),
    }),
  ];
}

export const detectExplicitInverse: Detector = (program) => {
  const all = hotExpressions(program).flatMap((node) => factoringAt(program, node) ?? []);
  const again = all.filter(
    (each) =>
      (rowsOf(each) >= LEAST_ROWS || each.callee.endsWith("inv")) &&
      timesRun(program, each.call).trips >= LEAST_CALLS &&
      isUnchanged(program, each),
  );
  return [
    ...byHome(again, ({ call }) => call).map((group) => repeated(program, group)),
    ...all.flatMap((each) => multiplied(program, each)),
  ];
};
