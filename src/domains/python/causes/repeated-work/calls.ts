/** The functions whose calls repeat earlier ones. */
import { activitiesDuring, callSitesOf, functionsIn } from "../../program/callers";
import { resultsOf } from "../../program/changes";
import { secondsOf, type Program } from "../../program/program";
import type { Calls } from "../../recording";
import { is, statementOf } from "../../syntax/query";
import type { Call, FunctionDef, NodeOf } from "../../syntax/tree";
import { isHashable } from "./memory";
import { isWithin } from "./reads";

export interface Repeats {
  definition: FunctionDef;
  calls: Calls;
  runs: { trips: number; estimated: boolean };
  seconds: number;
  saving: number;
  /** Its calls of itself. */
  recursive: Call[];
  /** The call that takes most of its time, if one does. */
  main?: Call;
}

const LEAST_REPEATS = 3;
/** What looking a result up costs, in `functools.lru_cache` and in Python. */
const LOOK_UP_SECONDS = { hashed: 3e-7, other: 3e-6 };

/** How often a function was called, by its first line that leaves a trace. */
export function callsMade(program: Program, definition: FunctionDef): Repeats["runs"] {
  const { seen = 0, sampled = false } = program.callsOf(definition) ?? {};
  const first = definition.body
    .map((statement) => program.tripsOf(statement))
    .find(({ runs }) => runs > 0);
  return first && first.runs > seen
    ? { trips: first.runs, estimated: first.estimated }
    : { trips: seen, estimated: sampled };
}

/** A lambda shares its line's counts, so only the time of the calls that were seen tells. */
export function lambdaCalls(program: Program, lambda: NodeOf<"Lambda">): Repeats["runs"] {
  const { seen = 0, seconds, sampled = false } = program.callsOf(lambda) ?? {};
  const all = sampled && seconds ? program.secondsIn(lambda) / seconds : 1;
  return { trips: seen * Math.max(1, all), estimated: sampled };
}

function repeatsOf(program: Program, definition: FunctionDef): Repeats[] {
  const calls = program.callsOf(definition);
  if (!calls || calls.repeats < LEAST_REPEATS || calls.differed + calls.mutated > calls.repeats / 4)
    return [];
  // What gives nothing, or only a flag, is called for what it does.
  const sites = callSitesOf(program, definition);
  const isForEffect =
    (resultsOf(definition).every((result) => is(result, "Constant")) &&
      !/bool/.test(calls.result?.type ?? "")) ||
    calls.result?.type === "NoneType" ||
    (sites.length > 0 && sites.every(({ parent }) => is(parent, "Expr")));
  if (isForEffect) return [];
  const seconds = secondsOf(activitiesDuring(program, definition));
  const runs = callsMade(program, definition);
  const recursive = sites.filter((site) => isWithin(definition, site));
  const byCount = calls.repeats / calls.seen;
  const byTime = calls.seconds ? (calls.repeatSeconds ?? 0) / calls.seconds : byCount;
  // A few calls out of many seldom meet each other, however often each is repeated.
  const isCommon = byCount > (calls.sampled && calls.seen < 200 ? 0.05 : 0.25);
  // A repeat that is answered spares all the calls below it too.
  const isExplosive =
    recursive.length > 0 && isCommon && !definition.body.some((each) => isLookUp(each));
  const isHashed = Object.values(calls.arguments).every(isHashable);
  const saving = isExplosive
    ? seconds * Math.max(0.95, byCount)
    : seconds * byTime - runs.trips * LOOK_UP_SECONDS[isHashed ? "hashed" : "other"];
  const main = sites.find(
    (site) =>
      !recursive.includes(site) &&
      program.secondsIn(statementOf(site)) > 0.6 * seconds &&
      sites.every(
        (other) =>
          other === site ||
          program.secondsIn(statementOf(other)) < 0.4 * seconds ||
          statementOf(other) === statementOf(site),
      ),
  );
  return saving > 0 && isCommon
    ? [{ definition, calls, runs, seconds, saving, recursive, main }]
    : [];
}

/** `if key in memo:`, the mark of a function that remembers already. */
const isLookUp = (statement: FunctionDef["body"][number]): boolean =>
  is(statement, "If") &&
  is(statement.test, "Compare") &&
  statement.test.ops[0].endsWith("in") &&
  is(statement.test.comparators[0], "Name", "Attribute") &&
  statement.body.some(
    (each) =>
      is(each, "Return", "Assign") &&
      is(is(each, "Return") ? each.value : each.targets[0], "Subscript"),
  );

export const repeatedCalls = (program: Program): Repeats[] =>
  functionsIn(program).flatMap((definition) => repeatsOf(program, definition));
