/** Times edits against a baseline in turn, for no more rounds than it takes to tell. */
import { judge, LEAST_EFFECT, type Judgement } from "../../../analysis/compare/judge";
import { median } from "../../../analysis/statistics";

/** The rounds after which it looks. Each look is a chance of a false alarm, so there are few. */
const LOOKS = [2, 3, 5, 9];
/** Two rounds can agree by luck, so they settle only what no noise could explain. */
const CLEAR_GAIN = 2;

export const [FEWEST_ROUNDS, MOST_ROUNDS] = [LOOKS[0], LOOKS[LOOKS.length - 1]];

/** One timed run, in seconds. Null withdraws the runner. */
export type Runner = () => Promise<number | null>;

export interface Timing {
  before: number[];
  after: number[];
  judgement: Judgement;
}

function isSettled({ after, judgement: { speedUp, interval, verdict } }: Timing): boolean {
  const [low, high] = interval ?? [0, Infinity];
  if (after.length === FEWEST_ROUNDS) return low >= CLEAR_GAIN || speedUp < 1 / CLEAR_GAIN;
  return verdict === "faster" || high < 1 + LEAST_EFFECT || speedUp < 1 + LEAST_EFFECT / 2;
}

/** For each of `runners`, its timing, or null if it withdrew. */
export async function timeInTurn(
  baseline: () => Promise<number>,
  runners: readonly Runner[],
): Promise<(Timing | null)[]> {
  const before: number[] = [];
  const lanes = runners.map((run) => ({
    run,
    after: [] as number[],
    timing: null as Timing | null,
  }));
  let open = lanes;
  for (let round = 1; round <= MOST_ROUNDS && open.length > 0; round++) {
    // Taking turns to go first cancels a steady drift.
    if (round % 2 === 1) before.push(await baseline());
    for (const lane of open) {
      const seconds = await lane.run();
      if (seconds === null) lane.timing = null;
      else lane.after.push(seconds);
    }
    open = open.filter(({ after }) => after.length === round);
    if (round % 2 === 0 && open.length > 0) before.push(await baseline());
    if (!LOOKS.includes(round)) continue;

    for (const lane of open) {
      const judgement = judge(before, lane.after, LOOKS.length);
      lane.timing = { before: [...before], after: lane.after, judgement };
    }
    const winners = lanes.filter(
      ({ timing }) => timing && isSettled(timing) && timing.judgement.verdict === "faster",
    );
    const toBeat = Math.min(...winners.map(({ after }) => median(after)));
    open = open.filter(
      ({ timing, after }) => timing && !isSettled(timing) && median(after) < toBeat,
    );
  }
  return lanes.map(({ timing }) => timing);
}
