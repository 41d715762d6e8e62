import { sum } from "../../../../analysis/statistics";
import { secondsOf, type Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import type { Knowledge } from "../../syntax/effects";
import { calledName, rangeOf } from "../../syntax/imports";
import {
  descendants,
  dottedName,
  is,
  isComprehension,
  isStatement,
  moduleOf,
  numberOf,
  statementOf,
} from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import type { Expression, Node, NodeOf } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { offer } from "../draft";
import { expressionsOf, hottest, timesRun } from "../sites";
import { callsMade, repeatedCalls, type Repeats } from "./calls";
import { extract } from "./extract";
import { hoist } from "./hoist";
import { inputsOf, invariantOf, repeatersOf, type Invariant } from "./invariants";
import { isWithin, knowledgeOf, namesRead } from "./reads";
import { remembering } from "./remember";
import { repeatedWork } from "./rule";
import { partOf, Steady, type Repeater } from "./steady";

interface Explanation {
  cause: Found;
  attempts: (() => Rewrite | null)[];
  /** Of two that save about as much, the lower is shown: the one further out, or the plainer. */
  rank: number;
}

const LEAST_REPEATS = 3;
const MOST_INPUTS = 6;
/** These say how the work is slow. Where most of it need not be done at all, that matters more. */
const LESSER = [
  "python-loop",
  "tiny-calls",
  "tiny-ops",
  "temporaries",
  "memory-order",
  "no-blas",
  "slow-parse",
  "single-threaded",
];

/** How many of the user's frames lie above a node when it runs. */
function depthOf(program: Program, node: Node): number {
  const { file } = moduleOf(node);
  const [busiest] = program.activitiesIn(node).toSorted((a, b) => b.seconds - a.seconds);
  return (
    busiest?.calls.findIndex(
      (call) => call.file === file && node.line <= call.line && call.line <= node.endLine,
    ) ?? 0
  );
}

function explainCalls(program: Program, knowledge: Knowledge, repeats: Repeats): Explanation {
  const { definition, calls, runs, seconds, saving, recursive, main } = repeats;
  const cause = found(repeatedWork, {
    at: recursive.length > 0 ? hottest(program, recursive.map(statementOf)) : (main ?? definition),
    region: definition,
    seconds,
    saving,
    facts: {
      by: recursive.length > 0 ? "recursion" : "calls",
      name: definition.name,
      inputs: definition.args.map(({ name }) => name).slice(0, MOST_INPUTS),
      runs,
      repeats: calls.repeats / calls.seen,
    },
    supersedes: saving > 0.6 * seconds ? LESSER : [],
  });
  return {
    cause,
    attempts: remembering(program, definition, knowledge),
    rank: depthOf(program, definition) - 0.1,
  };
}

/** How many trips a loop makes each time, or how often a function is called. */
export function repetitionsOf(program: Program, repeater: Repeater): number {
  if (is(repeater, "FunctionDef")) return callsMade(program, repeater).trips;
  const { runs } = program.tripsOf(statementOf(repeater));
  const inner = is(repeater, "For", "While")
    ? program.tripsOf(repeater.body[0]).runs
    : Math.max(...[repeater, ...partOf(repeater)].map((each) => timesRun(program, each).trips));
  const isUncounted = is(repeater, "Lambda", "GeneratorExp") && inner <= runs;
  return isUncounted ? inner : inner / Math.max(1, runs);
}

/** A loop that reads the clock and ignores its counter repeats on purpose. */
const isBenchmark = (repeater: Repeater): boolean =>
  is(repeater, "For") &&
  !!rangeOf(repeater) &&
  !namesRead(repeater.body).some(({ id }) => id === dottedName(repeater.target)) &&
  descendants(repeater.body, "Call").filter((call) =>
    /^time\.(?!sleep)|^timeit\./.test(calledName(call) ?? ""),
  ).length > 1;

function nameOfWork(node: Node): string | undefined {
  const [target] = is(node, "Assign")
    ? node.targets
    : isStatement(node)
      ? descendants(node, "Subscript")
          .filter(({ ctx }) => ctx === "store")
          .map(({ value }) => value)
      : [];
  const called = descendants(node, "Call")
    .map(({ func }) => dottedName(func))
    .find((name) => name && !/^(?:range|len|float|int)$/.test(name));
  return (target && dottedName(target)) ?? (called ? `${called}()` : undefined);
}

function explainInvariant(
  invariant: Invariant,
  repetitions: number,
  entries?: number,
): Explanation[] {
  const { steady, pieces } = invariant;
  const { program, repeater, keys } = steady;
  if (pieces.length === 0) return [];
  const [worst] = pieces;
  const seconds = sum(pieces.map((piece) => piece.seconds));
  const saving =
    sum(pieces.map((piece) => piece.seconds * (piece.isChanged ? 0.8 : 1))) * (1 - 1 / repetitions);
  const region = pieces.map(({ node }) =>
    isStatement(node)
      ? node
      : node.line === statementOf(node).line && statementOf(node).children.some(isStatement)
        ? node
        : statementOf(node),
  );
  const by = keys.length > 0 ? "passes" : is(repeater, "FunctionDef") ? "function" : "loop";
  const { runs, estimated } = program.tripsOf(statementOf(worst.node));
  const cause = found(repeatedWork, {
    at: worst.node,
    region,
    seconds,
    saving,
    facts: {
      by,
      name: nameOfWork(worst.node),
      inputs: inputsOf(invariant, worst).slice(0, MOST_INPUTS),
      runs: is(repeater, "FunctionDef")
        ? callsMade(program, repeater)
        : isStatement(worst.node)
          ? { trips: runs, estimated }
          : timesRun(program, worst.node),
    },
    supersedes:
      saving > 0.6 * program.secondsIn(region) && saving > 0.4 * program.secondsIn(repeater)
        ? LESSER
        : [],
  });
  const nesting =
    by === "loop" ? repeatersOf(repeater).length / 100 : by === "function" ? 0.4 : 0.5;
  const isHoisted = (): boolean => offer(() => hoist(invariant)).candidates.length > 0;
  const attempts = [
    () => hoist(invariant),
    () => (isHoisted() ? null : extract(invariant, entries)),
  ];
  return [{ cause, attempts, rank: depthOf(program, worst.node) + nesting }];
}

/** Whether each pass of an inner loop goes through the same items, or a shrinking share of them. */
function isSamePass(steady: Steady, inner: NodeOf<"For" | "comprehension">): boolean {
  if (steady.isSteady(inner.iter)) return true;
  const bounds = rangeOf(inner);
  const isCounter = (node: Expression): boolean =>
    is(node, "Name") ||
    (is(node, "BinOp") &&
      /[+-]/.test(node.op) &&
      numberOf(node.right) !== null &&
      isCounter(node.left));
  if (!bounds || bounds.step) return false;
  const { start, stop } = bounds;
  return !start || steady.isSteady(start)
    ? isCounter(stop)
    : isCounter(start) && steady.isSteady(stop);
}

function explainRepeater(
  program: Program,
  knowledge: Knowledge,
  repeater: Repeater,
  all: Repeater[],
): Explanation[] {
  const repetitions = repetitionsOf(program, repeater);
  if (repetitions < LEAST_REPEATS) return [];
  const steady = new Steady(program, repeater, knowledge);
  const inner = is(repeater, "FunctionDef")
    ? []
    : all.filter(
        (each) =>
          each !== repeater && isWithin(steady.part, each) && repeatersOf(each)[0] === repeater,
      );
  const passes = inner.flatMap((loop) => {
    const head = is(loop, "For")
      ? loop
      : isComprehension(loop) && loop.generators.length === 1
        ? loop.generators[0]
        : null;
    if (!head || !isSamePass(steady, head)) return [];
    const keys = descendants(head.target, "Name").map((name) => variableOf(name.id, name));
    const invariant = invariantOf(new Steady(program, repeater, knowledge, keys), partOf(loop));
    const isKeyed = invariant.pieces.some((piece) =>
      inputsOf(invariant, piece).some((input) =>
        keys.some(({ name }) => name === input.split(".")[0]),
      ),
    );
    return isKeyed
      ? explainInvariant(invariant, repetitions, 2 * repetitionsOf(program, loop))
      : [];
  });
  return [...explainInvariant(invariantOf(steady), repetitions), ...passes];
}

function isSameWork(program: Program, outer: Found, inner: Found): boolean {
  const theirs = new Set(program.activitiesIn(outer.region));
  const own = program.activitiesIn(inner.region);
  return (
    outer.saving >= 0.8 * inner.saving &&
    secondsOf(own.filter((each) => theirs.has(each))) > secondsOf(own) / 2
  );
}

export function detectRepeatedWork(program: Program): Found[] {
  const knowledge = knowledgeOf(program);
  const repeaters = [
    ...new Set(
      program.hot
        .filter(({ total }) => total > 0.02 * program.wall)
        .flatMap(({ statement }) => [statement, ...expressionsOf(statement)].flatMap(repeatersOf)),
    ),
  ];
  const timed = new Set(
    repeaters.filter(isBenchmark).flatMap((loop) => program.activitiesIn(loop)),
  );
  const explanations = [
    ...repeatedCalls(program).map((repeats) => explainCalls(program, knowledge, repeats)),
    ...repeaters.flatMap((repeater) => explainRepeater(program, knowledge, repeater, repeaters)),
  ].filter(({ cause }) => !program.activitiesIn(cause.region).some((each) => timed.has(each)));

  const kept: Explanation[] = [];
  for (const each of explanations.toSorted((a, b) => a.rank - b.rank)) {
    const better = kept.find(({ cause }) => isSameWork(program, cause, each.cause));
    if (!better) kept.push(each);
    else if (each.cause.saving > better.cause.saving / 2) better.attempts.push(...each.attempts);
  }
  return kept.map(({ cause, attempts }) => ({
    ...cause,
    rewrites() {
      const { candidates, obstacle } = offer(...attempts);
      return candidates.length > 0
        ? { candidates: candidates.slice(0, 3) }
        : { candidates, obstacle };
    },
  }));
}
