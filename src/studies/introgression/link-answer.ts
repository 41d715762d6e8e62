/** Cuts an answer down to what a link may hold, and has room for. What was on the screen goes last. */
import type { Answer, Trio, Window } from "../../domains/genetics/answer";
import {
  bestOfEachPair,
  byEvidence,
  findTrio,
  isTallyPartial,
  membersOf,
  tallyOf,
} from "../../domains/genetics/present";
import { rounded } from "../../report/format";
import { triosWith } from "./held";

const MOST_TRIOS = 400;
const MOST_EXACT_TRIOS = 60;
const STRONGEST = { full: 50, short: 2 };
/** Of all trios together. */
const MOST_WINDOWS = 1200;
/** Well beyond the four that are shown, which rounding twice would now and then change. */
const DIGITS = 7;

/** Gives each trio its windows while there is room, once, and with numbers for the contigs' names. */
function windowKeeper(): (trio: Trio) => Trio {
  const kept = new Set<Window[]>();
  let room = MOST_WINDOWS;
  return ({ windows, ...trio }) => {
    if (!windows || windows.length > room || kept.has(windows)) return trio;
    kept.add(windows);
    room -= windows.length;
    const names = [...new Set(windows.map(({ chrom }) => chrom))];
    const numbered = windows.map((each) => ({
      ...each,
      chrom: `#${names.indexOf(each.chrom) + 1}`,
    }));
    return { ...trio, windows: rounded(numbered, 4) };
  };
}

/** The chosen trio's row of the table, if it has one. */
function chosenRow({ trios, explored = [] }: Answer): Trio[] {
  return explored.slice(0, 1).flatMap(({ trio }) => findTrio(trios, membersOf(trio)) ?? []);
}

function keptTrios(answer: Answer): Trio[] {
  const { trios, first_rows: rows = [] } = answer;
  if (trios.length <= MOST_TRIOS) return trios;
  const strongest = byEvidence(trios);
  const ranked = new Set([
    ...chosenRow(answer),
    ...rows.flatMap((members) => findTrio(trios, members) ?? []),
    ...strongest.slice(0, STRONGEST.full),
    // The cells of the heat map.
    ...bestOfEachPair(strongest),
    ...strongest.slice(0, MOST_TRIOS),
  ]);
  const kept = new Set([...ranked].slice(0, MOST_TRIOS));
  return trios.filter((trio) => kept.has(trio));
}

export function forFullLink(answer: Answer): Answer {
  const withWindows = windowKeeper();
  const explored = answer.explored?.map((each) => ({ ...each, trio: withWindows(each.trio) }));
  const trios = keptTrios(answer).map(withWindows);
  return {
    ...answer,
    explored,
    trios: trios.length > MOST_EXACT_TRIOS ? rounded(trios, DIGITS) : trios,
    tally: isTallyPartial(answer) ? undefined : tallyOf(answer),
  };
}

/** Of many trios, a short link has room for the strongest and the chosen one. */
export function forShortLink(answer: Answer): Answer {
  const kept = new Set([
    ...byEvidence(answer.trios).slice(0, STRONGEST.short),
    ...chosenRow(answer),
  ]);
  const brief = { ...answer, trios: kept.size > 1 ? rounded([...kept], DIGITS) : answer.trios };
  const explored = answer.explored
    ?.slice(0, 1)
    .filter(({ trio, derived }) => !findTrio(triosWith(brief, derived), membersOf(trio)));
  return { ...brief, explored: explored?.length ? rounded(explored, DIGITS) : undefined };
}
