import { sum } from "../../../../analysis/statistics";
import { nameOf } from "../../program/changes";
import { libraryCallsOf, secondsOf, type Program } from "../../program/program";
import { descendants } from "../../syntax/query";
import type { Statement } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { byHome, statementsOf, timesRun } from "../sites";
import { bytesOf, growthsIn, isBuiltIn, largestOf, type Growth } from "./growth";
import { tableMadeFor } from "./records";
import { rewrite } from "./rewrite";
import { growingArray } from "./rule";

const LEAST_TRIPS = 20;
/** Below this, copying a list or a string costs no more than the rest of its line. */
const LEAST_BYTES = 4000;
/** Generous bounds on what one join can cost. Time beyond them is spent making the new piece. */
const SLOWEST_BYTES_A_SECOND = 1e8;
const MOST_OVERHEAD = { array: 1e-4, table: 1e-2, container: 1e-6, text: 1e-6 };
const JOINING = /concat|stack|append|insert|union1d|__setitem__|AxisConcatenator|reset_index/;

function kindOf(program: Program, growth: Growth): keyof typeof MOST_OVERHEAD | null {
  const value = largestOf(program, growth);
  if (!isBuiltIn(growth))
    return /^(?:loc|append|pandas|polars)/.test(growth.by) || value?.kind === "sparse"
      ? "table"
      : "array";
  if (!value || bytesOf(value) < LEAST_BYTES || value.type === "bytearray") return null;
  if (value.kind === "text") return "text";
  const copied = growth.by === "+=" ? /tuple/ : /list|tuple|set|dict/;
  return copied.test(value.kind) ? "container" : null;
}

const makersOf = (growth: Growth): Statement[] =>
  statementsOf([tableMadeFor(growth) ?? growth.statement]);

function savingOf(program: Program, growth: Growth): number {
  const [kind, value] = [kindOf(program, growth), largestOf(program, growth)];
  const { statement, grown, parts } = growth;
  const { trips } = timesRun(program, statement);
  const seen = program.observed(grown);
  if (!kind || trips < LEAST_TRIPS || (seen?.constant && seen.compared > 1)) return 0;
  const joining = program.activitiesIn(statement, "self").filter((activity) => {
    const [call] = libraryCallsOf(activity);
    // Making a table of one row costs as much as joining it, and can be saved with it.
    return !call || JOINING.test(call.name) || (kind === "table" && /__init__/.test(call.name));
  });
  // A call of compiled code has no frame, so only the samples tell it from the join.
  const pieces = descendants(parts.filter((part) => part !== grown));
  const spots = program.spotsOf(statement);
  const elsewhere = sum(spots.map(({ node, samples }) => (pieces.includes(node) ? samples : 0)));
  const isMostlyPieces =
    !isBuiltIn(growth) &&
    kind === "array" &&
    elsewhere > 0.85 * sum(spots.map(({ samples }) => samples)) + 3;
  const most = value
    ? trips * (MOST_OVERHEAD[kind] + bytesOf(value) / SLOWEST_BYTES_A_SECOND)
    : Infinity;
  const making = program.secondsIn(
    makersOf(growth).filter((each) => each !== statement),
    "self",
  );
  return Math.min(most, making + secondsOf(joining) * (isMostlyPieces ? 0.15 : 1));
}

export function detectGrowingArray(program: Program): Found[] {
  const savings = new Map(
    program.hot
      .flatMap(({ statement }) => growthsIn(program, statement))
      .map((growth) => [growth, savingOf(program, growth)] as const)
      .filter(([, saving]) => saving > 0),
  );
  return byHome([...savings.keys()], ({ statement }) => statement).map((growths) => {
    const byCost = growths.toSorted((a, b) => savings.get(b)! - savings.get(a)!);
    const [worst] = byCost;
    const region = statementsOf(
      growths.flatMap((growth) => [growth.statement, ...makersOf(growth)]),
    );
    const [first, last] = [program.observed(worst.grown)?.first, largestOf(program, worst)];
    const hasGrown = first && last && bytesOf(first) < bytesOf(last);
    const seconds = Math.min(
      program.secondsIn(region, "self"),
      sum(growths.map((each) => savings.get(each)!)),
    );
    return found(growingArray, {
      at: worst.statement,
      region,
      seconds,
      facts: {
        names: [...new Set(byCost.map(({ grown }) => nameOf(grown) ?? "it"))],
        kind: kindOf(program, worst)!,
        runs: timesRun(program, worst.statement),
        first: hasGrown ? first : undefined,
        last,
      },
      supersedes: ["python-loop", "tiny-calls", "tiny-ops", "temporaries", "single-threaded"],
      rewrites: () => rewrite(program, growths),
    });
  });
}
