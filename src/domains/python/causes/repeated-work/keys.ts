/** Values that differ from trip to trip, but keep coming back. */
import type { Program } from "../../program/program";
import type { Observed } from "../../recording";
import { rangeOf } from "../../syntax/imports";
import { descendants, is, isComprehension, numberOf, same, statementOf } from "../../syntax/query";
import type { Expression, Node, NodeOf } from "../../syntax/tree";
import { expressionsOf, timesRun } from "../sites";
import { callsMade, lambdaCalls } from "./calls";
import { repeatersOf } from "./invariants";
import { isWithin } from "./reads";
import { partOf, type Repeater, type Steady } from "./steady";

export interface Keys {
  keys: Expression[];
  /** The code that may depend on them. */
  within: Node[];
  /** How many different values they take, at a generous guess, and how often each comes. */
  entries: number;
  repetitions: number;
}

/** How many trips a loop makes each time, or how often a function is called. */
export function repetitionsOf(program: Program, repeater: Repeater): number {
  if (is(repeater, "FunctionDef")) return callsMade(program, repeater).trips;
  if (is(repeater, "Lambda")) return lambdaCalls(program, repeater).trips;
  const { runs } = program.tripsOf(statementOf(repeater));
  const inner = is(repeater, "For", "While")
    ? program.tripsOf(repeater.body[0]).runs
    : Math.max(...[repeater, ...partOf(repeater)].map((each) => timesRun(program, each).trips));
  // Each entry into a generator is counted as a run of its line.
  const isReentered = is(repeater, "GeneratorExp") && inner <= 2 * runs;
  return isReentered ? inner : inner / Math.max(1, runs);
}

const isCounter = (node: Expression): boolean =>
  is(node, "Name") ||
  (is(node, "BinOp") &&
    /[+-]/.test(node.op) &&
    numberOf(node.right) !== null &&
    isCounter(node.left));

/** Whether each pass of an inner loop goes through the same items, or a triangle of them. */
function isSamePass(steady: Steady, inner: NodeOf<"For" | "comprehension">): boolean {
  if (steady.isSteady(inner.iter)) return true;
  const bounds = rangeOf(inner);
  if (!bounds || bounds.step) return false;
  const { start, stop } = bounds;
  return !start || steady.isSteady(start)
    ? isCounter(stop)
    : isCounter(start) && steady.isSteady(stop);
}

/** The variables of the loops directly inside one. */
export function keysOfPasses(steady: Steady, hot: Repeater[]): Keys[] {
  const { program, repeater } = steady;
  if (is(repeater, "FunctionDef")) return [];
  return hot
    .filter((loop) => repeatersOf(loop)[0] === repeater)
    .flatMap((loop) => {
      const [head, more] = isComprehension(loop) ? loop.generators : [loop];
      if (!is(head, "For", "comprehension") || more || !isSamePass(steady, head)) return [];
      return {
        keys: descendants(head.target, "Name"),
        within: partOf(loop),
        entries: 2 * repetitionsOf(program, loop),
        repetitions: repetitionsOf(program, repeater),
      };
    });
}

/** By how often looks at a number or a string met one that an earlier look had. */
function valuesTaken({ spread }: Observed): number {
  const { looks = 0, distinct = 0 } = spread ?? {};
  const again = looks - distinct;
  if (again < 3) return Infinity;
  return again >= 2 * distinct ? 2 * distinct : Math.max(2 * distinct, looks ** 2 / again);
}

/** The numbers and strings of the hot lines that were seen to take few values. */
export function keysSeen(steady: Steady): Keys[] {
  const { program, part, repeater } = steady;
  const hot = program.hot.map(({ statement }) => statement).filter((each) => isWithin(part, each));
  const few = hot
    .flatMap(expressionsOf)
    .flatMap((key) => {
      const seen = program.observed(key);
      return seen && !seen.constant ? { key, values: valuesTaken(seen) } : [];
    })
    .filter(({ key, values }) => 4 * values < timesRun(program, key).trips && isWithin(part, key))
    .filter(({ key }, at, all) => all.findIndex((other) => same(other.key, key)) === at)
    .sort((a, b) => a.values - b.values);
  // Several keys together take as many values as their product.
  return few.slice(0, 2).map((_, last) => {
    const chosen = few.slice(0, last + 1);
    const entries = chosen.reduce((product, { values }) => product * values, 1);
    const repetitions = repetitionsOf(program, repeater) / entries;
    return { keys: chosen.map(({ key }) => key), within: part, entries, repetitions };
  });
}
