import { secondsOf, type Program } from "../../program/program";
import type { Knowledge } from "../../syntax/effects";
import { calledName, rangeOf } from "../../syntax/imports";
import { descendants, dottedName, is, same, statementOf } from "../../syntax/query";
import type { Found } from "../detector";
import { offer } from "../draft";
import { expressionsOf } from "../sites";
import { repeatedCalls } from "./calls";
import { explainCalls, explainInvariant, explainTwins, type Explanation } from "./explain";
import { invariantOf, repeatersOf } from "./invariants";
import { keysOfPasses, keysSeen, repetitionsOf } from "./keys";
import { knowledgeOf, namesRead } from "./reads";
import { Steady, type Repeater } from "./steady";
import { twinsIn } from "./twins";

const LEAST_REPETITIONS = 3;
const MOST_CANDIDATES = 3;

/** A loop that reads the clock and ignores its counter repeats on purpose. */
const isBenchmark = (repeater: Repeater): boolean =>
  is(repeater, "For") &&
  !!rangeOf(repeater) &&
  !namesRead(repeater.body).some(({ id }) => id === dottedName(repeater.target)) &&
  descendants(repeater.body, "Call").filter((call) =>
    /^time\.(?!sleep)|^timeit\./.test(calledName(call) ?? ""),
  ).length > 1;

function explainRepeater(
  program: Program,
  knowledge: Knowledge,
  repeater: Repeater,
  all: Repeater[],
): Explanation[] {
  const repetitions = repetitionsOf(program, repeater);
  if (repetitions < LEAST_REPETITIONS) return [];
  const steady = new Steady(program, repeater, knowledge);
  const keyed = [...keysOfPasses(steady, all), ...keysSeen(steady)].flatMap((each) => {
    if (each.repetitions < LEAST_REPETITIONS) return [];
    const invariant = invariantOf(new Steady(program, repeater, knowledge, each.keys), each.within);
    const code = descendants([
      ...invariant.statements,
      ...invariant.pieces.map(({ node }) => node),
    ]);
    const isKeyed = code.some((node) => each.keys.some((key) => same(key, node)));
    return isKeyed ? explainInvariant(invariant, each.repetitions, each.entries) : [];
  });
  return [...explainInvariant(invariantOf(steady), repetitions), ...keyed];
}

function isSameWork(program: Program, outer: Found, inner: Found): boolean {
  const theirs = new Set(program.activitiesIn(outer.region));
  const own = program.activitiesIn(inner.region);
  return secondsOf(own.filter((each) => theirs.has(each))) > secondsOf(own) / 2;
}

/** Of the explanations of the same work, the first that is nearly as good as any. It takes on their rewrites. */
function distinct(program: Program, explanations: Explanation[]): Explanation[] {
  const kept: Explanation[] = [];
  for (const each of explanations.toSorted((a, b) => a.rank - b.rank)) {
    const better = kept.find(
      ({ cause }) =>
        cause.saving >= 0.8 * each.cause.saving && isSameWork(program, cause, each.cause),
    );
    if (!better) kept.push(each);
    else if (each.cause.saving > better.cause.saving / 2) better.attempts.push(...each.attempts);
  }
  return kept;
}

/** Lines of one block that repeat in different ways are one finding, at the costliest. */
function joinNeighbours(program: Program, explanations: Explanation[]): Explanation[] {
  const homeOf = ({ cause }: Explanation): Repeater | undefined =>
    repeatersOf(statementOf(cause.region[0]))[0];
  const joined: Explanation[] = [];
  for (const each of explanations.toSorted((a, b) => b.cause.saving - a.cause.saving)) {
    const host = joined.find(
      (other) =>
        homeOf(each) &&
        homeOf(other) === homeOf(each) &&
        !isSameWork(program, other.cause, each.cause) &&
        !isSameWork(program, each.cause, other.cause),
    );
    if (!host) joined.push(each);
    else {
      const { cause } = host;
      host.cause = {
        ...cause,
        seconds: cause.seconds + each.cause.seconds,
        saving: cause.saving + each.cause.saving,
        region: [...cause.region, ...each.cause.region],
        facts: { ...cause.facts, also: each.cause.line },
      };
      host.attempts.push(...each.attempts);
    }
  }
  return joined;
}

export function detectRepeatedWork(program: Program): Found[] {
  const knowledge = knowledgeOf(program);
  const hot = program.hot.filter(({ total }) => total > 0.02 * program.wall);
  const nodes = hot.flatMap(({ statement }) => [statement, ...expressionsOf(statement)]);
  const repeaters = [...new Set(nodes.flatMap(repeatersOf))];
  const timed = new Set(
    repeaters.filter(isBenchmark).flatMap((loop) => program.activitiesIn(loop)),
  );
  const explanations = [
    ...repeatedCalls(program).map((repeats) => explainCalls(program, knowledge, repeats)),
    ...twinsIn(program, knowledge).map((twins, _, all) => explainTwins(program, twins, all)),
    ...repeaters.flatMap((repeater) => explainRepeater(program, knowledge, repeater, repeaters)),
  ].filter(({ cause }) => !program.activitiesIn(cause.region).some((each) => timed.has(each)));

  return joinNeighbours(program, distinct(program, explanations)).map(({ cause, attempts }) => ({
    ...cause,
    rewrites() {
      const offered = offer(...attempts);
      return { ...offered, candidates: offered.candidates.slice(0, MOST_CANDIDATES) };
    },
  }));
}
