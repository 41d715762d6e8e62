/**
 * A loop over data calls a function from one place, as often as there is data. Repeated work has
 * another shape: several functions each call it a few times, for the same item.
 */
import { largest, sum } from "../../../analysis/statistics";
import type { Evidence } from "../answer";
import { outerCalls, sumOfCalls, type Functions, type Row } from "./functions";

/** Up to this many calls can be written out one after another. More than that is a loop. */
const FEW = 12;
/** Below this, a call costs about what looking up its result would. */
const WORTH_KEEPING_SECONDS = 5e-5;

/** Steps of a network, a solver or a simulation get new input each time, however many call them. */
const STEP =
  /(^|_)(forward|backward|call|dense|linear|layer|conv\w*|mat(mul|vec)|rhs|step|simulate|sample|draw)(_|$)/i;

/** The user's functions that call it, passing over any that only wraps it. */
function consumersByEdges(functions: Functions, target: Row): Row[] {
  const seen = new Set<Row>();
  for (let row = target; ;) {
    seen.add(row);
    const callers = functions
      .callers(row)
      .filter(({ edge }) => edge.total >= 0.03 * row.total)
      .map((each) => each.row);
    if (callers.length !== 1 || seen.has(callers[0]))
      return callers.filter(({ library }) => !library);
    row = callers[0];
  }
}

/** Without edges: functions that hold a part of its time each, and more than lies outside it. */
function consumersByTimes({ own, basis }: Functions, target: Row): Row[] {
  const inCallees = ({ total, self }: Row): number => total - self;
  const consumers = own.filter(
    (row) =>
      outerCalls(row) < outerCalls(target) &&
      inCallees(row) >= 0.03 * target.total &&
      inCallees(row) < 0.9 * target.total,
  );
  const held = sum(consumers.map(inCallees));
  return held >= Math.max(0.7 * target.total, basis - target.total) ? consumers : [];
}

/** The n of a count that is that of the pairs among n items. A round count is more likely chosen. */
function itemsPaired(pairs: number): number | undefined {
  if (pairs < 28 || pairs % 100 === 0) return undefined;
  const [half, ordered] = [Math.ceil(Math.sqrt(2 * pairs)), Math.ceil(Math.sqrt(pairs))];
  if (half * (half - 1) === 2 * pairs) return half;
  return [ordered ** 2, ordered * (ordered - 1)].includes(pairs) ? ordered : undefined;
}

/** One function for each pair of items, which computes the same of both. */
function pairwiseRepeats(functions: Functions, target: Row): Evidence["repeats"] {
  const callers = functions.hasEdges
    ? functions.callers(target).map(({ row }) => row)
    : functions.rows.filter(({ total, self }) => total - self >= 0.9 * target.total);
  const caller = callers.find((row) => !row.library && 2 * outerCalls(row) === outerCalls(target));
  const items = caller && itemsPaired(outerCalls(caller));
  if (!items) return undefined;
  const consumers = [functions.siteOf(caller).name];
  return { ...functions.patternOf(target), rounds: 1, consumers, items };
}

function repeatsOf(functions: Functions, target: Row): Evidence["repeats"] {
  const calls = outerCalls(target);
  const all = (functions.hasEdges ? consumersByEdges : consumersByTimes)(functions, target);
  const above = functions.own.filter(
    (row) => row.total >= 0.9 * target.total && outerCalls(row) < calls,
  );
  // A round is a call of the outermost function that still runs once for each item.
  const counts = [...above, ...all]
    .map(outerCalls)
    .filter((count) => count > 0)
    .sort((a, b) => a - b);
  const shared = counts.find((rounds) => {
    const straight = all.filter(
      (row) => outerCalls(row) >= rounds && outerCalls(row) <= FEW * rounds,
    );
    return (
      straight.length >= Math.max(2, all.length - 1) &&
      calls <= FEW * sumOfCalls(straight) &&
      calls % rounds === 0
    );
  });
  if (shared !== undefined && calls >= 3 * shared && (shared > 1 || all.length > 2)) {
    const consumers = all.toSorted((a, b) => b.total - a.total).slice(0, 6);
    const inCallees = all.map(({ total, self }) => total - self);
    // Two stages that each use a helper are ordinary, and so is a loop with a last use after it.
    const isSpread = sumOfCalls(all) >= 3 * shared && largest(inCallees) <= 0.85 * sum(inCallees);
    return {
      ...functions.patternOf(target),
      rounds: shared,
      consumers: consumers.map((row) => functions.siteOf(row).name),
      doubtful: !isSpread || (calls < 6 * shared && all.length < 4),
    };
  }
  // Dozens of calls a round from one place are as likely a loop over data, so that is only a remark.
  const rounds = counts.findLast((count) => count > 1 && calls % count === 0 && calls >= 8 * count);
  const looped = rounds && calls <= 100 * rounds;
  return (
    pairwiseRepeats(functions, target) ??
    (looped ? { ...functions.patternOf(target), rounds, consumers: [], doubtful: true } : undefined)
  );
}

export function findRepeats(functions: Functions): Evidence["repeats"] {
  const found = functions.own
    .filter(
      (row) =>
        !STEP.test(row.name) &&
        row.name !== "<module>" &&
        row.total >= 0.35 * functions.working &&
        row.calls === row.primitiveCalls &&
        row.total >= WORTH_KEEPING_SECONDS * outerCalls(row),
    )
    .sort((a, b) => outerCalls(b) - outerCalls(a) || b.self - a.self)
    .slice(0, 10)
    .flatMap((row) => repeatsOf(functions, row) ?? []);
  return found.find(({ doubtful }) => !doubtful) ?? found[0];
}
