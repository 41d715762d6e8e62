/** Turns each kind of repetition into a finding, with the rewrites to try. */
import { sum } from "../../../../analysis/statistics";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import type { Knowledge } from "../../syntax/effects";
import {
  descendants,
  dottedName,
  is,
  isStatement,
  moduleOf,
  statementOf,
} from "../../syntax/query";
import type { Node } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { offer } from "../draft";
import { hottest, statementsOf, timesRun } from "../sites";
import { callsMade, lambdaCalls, type Repeats } from "./calls";
import { extract } from "./extract";
import { hoist } from "./hoist";
import { inputsOf, repeatersOf, type Invariant, type Piece } from "./invariants";
import { remembering } from "./remember";
import { repeatedWork } from "./rule";
import type { Repeater } from "./steady";
import { nameOnce, type Twins } from "./twins";

export interface Explanation {
  cause: Found;
  attempts: (() => Rewrite | null)[];
  /** Of two that save about as much, the lower is shown: the one further out, or the plainer. */
  rank: number;
}

const MOST_INPUTS = 6;
/** Added to the depth in the stack. */
const RANKS = { calls: -0.1, loop: 0, twins: 0.3, function: 0.4, keys: 0.5 };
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

/** How many frames lie above a node when it runs. */
function depthOf(program: Program, node: Node): number {
  const { file } = moduleOf(node);
  const [busiest] = program.activitiesIn(node).toSorted((a, b) => b.seconds - a.seconds);
  const frames = busiest?.calls ?? [];
  return frames.findIndex(
    (call) => call.file === file && node.line <= call.line && call.line <= node.endLine,
  );
}

/** What a statement makes, or else the first thing that it calls. */
function nameOfWork(node: Node): string | undefined {
  const filled = descendants(node, "Subscript").flatMap(({ ctx, value }) =>
    ctx === "store" ? value : [],
  );
  const [target] = is(node, "Assign") ? node.targets : filled;
  const called = descendants(node, "Call")
    .map(({ func }) => dottedName(func) ?? (is(func, "Attribute") ? func.attr : null))
    .find((name) => name && !/^(?:range|len|float|int)$/.test(name));
  return (target && dottedName(target)) ?? (called ? `${called}()` : undefined);
}

export function explainCalls(
  program: Program,
  knowledge: Knowledge,
  repeats: Repeats,
): Explanation {
  const { definition, calls, runs, seconds, saving, recursive, main } = repeats;
  const at =
    recursive.length > 0 ? hottest(program, statementsOf(recursive)) : (main ?? definition);
  const cause = found(repeatedWork, {
    at,
    line:
      is(at, "FunctionDef") && at.decorators.length > 0
        ? at.decorators.at(-1)!.endLine + 1
        : at.line,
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
  const rank = depthOf(program, definition) + RANKS.calls;
  return { cause, attempts: remembering(program, definition, knowledge), rank };
}

export function explainTwins(program: Program, twins: Twins, all: Twins[]): Explanation {
  const { calls, seconds } = twins;
  const [first] = calls;
  const cause = found(repeatedWork, {
    at: first,
    region: statementsOf(calls),
    seconds,
    saving: seconds * (1 - 1 / calls.length),
    facts: {
      by: "twins",
      name: nameOfWork(first),
      inputs: [],
      runs: { trips: calls.length, estimated: false },
    },
  });
  const neighbours = all.filter(
    (other) => statementOf(other.calls[0]).parent === statementOf(first).parent,
  );
  return {
    cause,
    attempts: [() => nameOnce(program, neighbours)],
    rank: depthOf(program, first) + RANKS.twins,
  };
}

function runsOf(program: Program, repeater: Repeater, node: Node): Repeats["runs"] {
  if (is(repeater, "FunctionDef")) return callsMade(program, repeater);
  if (is(repeater, "Lambda")) return lambdaCalls(program, repeater);
  const { runs, estimated } = program.tripsOf(node);
  return isStatement(node) ? { trips: runs, estimated } : timesRun(program, node);
}

/** The share of a piece's time that goes with it. */
function savedShare({ node, isChanged }: Piece): number {
  // A stored array must still be fetched, which is most of what an operator or two cost.
  const isArithmetic =
    !isStatement(node) && descendants(node, "Call", "Subscript", "comprehension").length === 0;
  const operators = descendants(node, "BinOp", "UnaryOp", "Compare");
  if (
    isArithmetic &&
    operators.length < 4 &&
    !operators.some((each) => is(each, "BinOp") && each.op === "@")
  )
    return 0.35;
  return isChanged ? 0.8 : 1;
}

export function explainInvariant(
  invariant: Invariant,
  repetitions: number,
  entries?: number,
): Explanation[] {
  const { steady, pieces } = invariant;
  const { program, repeater, keys } = steady;
  if (pieces.length === 0) return [];
  const [{ node }] = pieces;
  const seconds = sum(pieces.map((piece) => piece.seconds));
  const saving =
    sum(pieces.map((piece) => piece.seconds * savedShare(piece))) * (1 - 1 / repetitions);
  // The head of an `if` or a loop stands without its body.
  const region = pieces.map((piece) =>
    statementOf(piece.node).children.some(isStatement) ? piece.node : statementOf(piece.node),
  );
  const by = keys.length > 0 ? "keys" : is(repeater, "FunctionDef") ? "function" : "loop";
  const isMost =
    saving > 0.6 * program.secondsIn(region) && saving > 0.4 * program.secondsIn(repeater);
  const cause = found(repeatedWork, {
    at: node,
    region,
    seconds,
    saving,
    facts: {
      by,
      name: nameOfWork(node),
      inputs: inputsOf(invariant, pieces[0]).slice(0, MOST_INPUTS),
      runs: runsOf(program, repeater, node),
    },
    supersedes: isMost ? LESSER : [],
  });
  const isHoisted = (): boolean => offer(() => hoist(invariant)).candidates.length > 0;
  const attempts = [
    () => hoist(invariant),
    () => (isHoisted() ? null : extract(invariant, entries)),
  ];
  return [
    {
      cause,
      attempts,
      rank: depthOf(program, node) + RANKS[by] + repeatersOf(repeater).length / 100,
    },
  ];
}
