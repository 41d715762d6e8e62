/**
 * A loop over data calls a function from one place, as often as there is data. Repeated work has
 * another shape: several functions each call it a few times a round, and each call costs the same.
 * Counts are only ever compared loosely, since a warm-up or a last call adds to them.
 */
import { maxBy } from "../../../analysis/lists";
import { largest, sum } from "../../../analysis/statistics";
import type { Evidence } from "../answer";
import { ABOUT, outerCalls, sumOfCalls, type Functions, type Row } from "./functions";

/** Up to a dozen calls can be written out one after another. More than that is a loop. */
const FEW = 12 * ABOUT;
/** Below this, a call costs about what looking up its result would: in seconds, or in instructions. */
const WORTH_KEEPING = { s: 5e-5, samples: 0, none: 1e5 };
/** Counts of two and three, or of four and six, are told apart midway, by their ratio. */
const [OVER_TWO, OVER_FOUR] = [Math.sqrt(2 * 3), Math.sqrt(4 * 6)];

interface Consumer {
  row: Row;
  /** The time that one of its calls to the function takes, where the file says. */
  each?: number;
}

/** The user's functions that call it, passing over any that only wraps it. */
function consumersByEdges(functions: Functions, target: Row): Consumer[] {
  const seen = new Set<Row>();
  for (let row = target; ;) {
    seen.add(row);
    const callers = functions.callers(row).filter(({ edge }) => edge.total >= 0.03 * row.total);
    if (callers.length !== 1 || seen.has(callers[0].row)) {
      return callers
        .filter((caller) => !caller.row.library)
        .map((caller) => ({ row: caller.row, each: caller.edge.total / (caller.edge.calls || 1) }));
    }
    row = callers[0].row;
  }
}

const inCallees = ({ total, self }: Row): number => total - self;

/** Without edges: functions that hold a part of its time each, and more than lies outside it. */
function consumersByTimes({ own, basis }: Functions, target: Row): Consumer[] {
  const consumers = own.filter(
    (row) =>
      ABOUT * outerCalls(row) < outerCalls(target) &&
      inCallees(row) >= 0.03 * target.total &&
      inCallees(row) < 0.9 * target.total,
  );
  const held = sum(consumers.map(inCallees));
  return held >= Math.max(0.7 * target.total, basis - target.total)
    ? consumers.map((row) => ({ row }))
    : [];
}

/** How often the user's functions that hold all of its time were called, the fewest first. */
function countsAbove({ own }: Functions, target: Row): number[] {
  return own
    .filter(
      (row) => row.total >= 0.9 * target.total && ABOUT * outerCalls(row) < outerCalls(target),
    )
    .map(outerCalls)
    .filter((count) => count > 0)
    .sort((a, b) => a - b);
}

function sharedRepeats(functions: Functions, target: Row): Evidence["repeats"] {
  const calls = outerCalls(target);
  const consumers = (functions.hasEdges ? consumersByEdges : consumersByTimes)(functions, target);
  const all = consumers.map(({ row }) => row);
  const fits = (rounds: number): boolean => {
    const straight = all.filter(
      (row) => ABOUT * outerCalls(row) >= rounds && outerCalls(row) <= FEW * rounds,
    );
    return (
      rounds > 0 &&
      straight.length >= Math.max(2, all.length - 1) &&
      calls <= FEW * sumOfCalls(straight)
    );
  };
  // A round is a call of the innermost function around them all, or else a turn of a loop in it.
  const inLoop = all
    .map(outerCalls)
    .sort((a, b) => a - b)
    .findLast(fits);
  const around = countsAbove(functions, target).findLast(fits);
  const rounds = around !== undefined && around > OVER_TWO ? around : (inLoop ?? around);
  if (rounds === undefined || calls < OVER_TWO * rounds) return undefined;
  const isRepeated = rounds > OVER_TWO;
  if (!isRepeated && all.length < 3) return undefined;

  // Two stages that each use a helper are ordinary, and so is a loop with a last use after it.
  const isOften = calls > OVER_FOUR * rounds;
  const isSpread =
    all.length === 2
      ? isOften && sumOfCalls(all) > OVER_TWO * rounds
      : isOften || isRepeated || all.length > 3;
  const times = all.map(inCallees);
  // Calls of unlike length, as to the layers of a network, cannot have the same input.
  const lengths = consumers.flatMap(({ each }) => each ?? []);
  const isAlike = lengths.every((each) => largest(lengths) <= OVER_TWO * each);
  return {
    ...functions.patternOf(target),
    rounds,
    consumers: all
      .toSorted((a, b) => b.total - a.total)
      .slice(0, 6)
      .map((row) => functions.siteOf(row).name),
    doubtful: !isSpread || !isAlike || largest(times) > 0.85 * sum(times),
  };
}

/** Calls from one place are as likely on new data, so these are only remarks. */
function loopedRepeats(functions: Functions, target: Row): Evidence["repeats"] {
  const calls = outerCalls(target);
  const found = { ...functions.patternOf(target), doubtful: true };
  // One function for each pair of items, which computes the same of both, has this shape.
  const callers = functions.hasEdges
    ? functions.callers(target).map(({ row }) => row)
    : functions.own.filter((row) => inCallees(row) >= 0.9 * target.total);
  const caller = maxBy(callers, outerCalls);
  const pairs = caller && !caller.library ? outerCalls(caller) : 0;
  if (caller && pairs > 24 && calls > Math.SQRT2 * pairs && calls < OVER_TWO * pairs)
    return { ...found, rounds: pairs, consumers: [functions.siteOf(caller).name], pairwise: true };
  const rounds = countsAbove(functions, target).findLast(
    (count) => count > OVER_TWO && calls > 6.5 * count,
  );
  return rounds && calls < 140 * rounds ? { ...found, rounds, consumers: [] } : undefined;
}

function innermostFirst(a: Row, b: Row): number {
  const more = Math.log(outerCalls(b) / outerCalls(a));
  return Math.abs(more) > Math.log(ABOUT) ? more : b.self - a.self;
}

export function findRepeats(functions: Functions): Evidence["repeats"] {
  const found = functions.own
    .filter(
      (row) =>
        row.name !== "<module>" &&
        row.total >= 0.35 * functions.working &&
        row.primitiveCalls !== undefined &&
        (row.calls ?? 0) <= ABOUT * row.primitiveCalls &&
        row.total >= WORTH_KEEPING[functions.profile.unit] * outerCalls(row),
    )
    .sort(innermostFirst)
    .slice(0, 10)
    .flatMap((row) => sharedRepeats(functions, row) ?? loopedRepeats(functions, row) ?? []);
  return found.find(({ doubtful }) => !doubtful) ?? found[0];
}
