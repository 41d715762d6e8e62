/**
 * A loop over data calls a function from one place, as often as there is data. Repeated work has
 * another shape: several functions each call it a few times, for the same item.
 */
import { sum } from "../../../report/statistics";
import type { Evidence } from "../answer";
import { outerCalls, type Functions, type Row } from "./functions";

/** Up to this many calls can be written out one after another. More than that is a loop. */
const FEW = 12;
/** Below this, a call costs about what looking up its result would. */
const WORTH_KEEPING_SECONDS = 5e-5;

const callsOf = (rows: readonly Row[]): number => sum(rows.map(outerCalls));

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
function consumersByTimes({ rows, basis }: Functions, target: Row): Row[] {
  const inCallees = ({ total, self }: Row): number => total - self;
  const consumers = rows.filter(
    (row) =>
      !row.library &&
      outerCalls(row) < outerCalls(target) &&
      inCallees(row) >= 0.03 * target.total &&
      inCallees(row) < 0.9 * target.total,
  );
  const held = sum(consumers.map(inCallees));
  return held >= Math.max(0.7 * target.total, basis - target.total) ? consumers : [];
}

function repeatsOf(functions: Functions, target: Row): Evidence["repeats"] {
  const calls = outerCalls(target);
  const all = (functions.hasEdges ? consumersByEdges : consumersByTimes)(functions, target);
  const above = functions.rows.filter(
    (row) => !row.library && row.total >= 0.9 * target.total && outerCalls(row) < calls,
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
      calls <= FEW * callsOf(straight) &&
      calls % rounds === 0
    );
  });
  const pattern = functions.patternOf(target);
  if (shared !== undefined && calls >= 3 * shared && (shared > 1 || all.length > 2)) {
    const consumers = all.toSorted((a, b) => b.total - a.total).slice(0, 6);
    return {
      ...pattern,
      rounds: shared,
      consumers: consumers.map((row) => functions.siteOf(row).name),
    };
  }
  const rounds = above
    .map(outerCalls)
    .filter((count) => count > 1 && calls % count === 0 && calls >= 8 * count);
  const fewest = rounds.sort((a, b) => b - a)[0];
  return fewest && calls <= 100 * fewest
    ? { ...pattern, rounds: fewest, consumers: [] }
    : undefined;
}

export function findRepeats(functions: Functions): Evidence["repeats"] {
  const found = functions.rows
    .filter(
      (row) =>
        !row.library &&
        row.total >= 0.35 * functions.basis &&
        row.calls === row.primitiveCalls &&
        row.total >= WORTH_KEEPING_SECONDS * outerCalls(row),
    )
    .sort((a, b) => outerCalls(b) - outerCalls(a) || b.self - a.self)
    .slice(0, 10)
    .flatMap((row) => repeatsOf(functions, row) ?? []);
  return found.find(({ consumers }) => consumers.length > 0) ?? found[0];
}
