/** Tries the candidates for one cause, and keeps the best that is right and faster. */
import { LEAST_EFFECT } from "../../../analysis/compare/judge";
import { maxBy } from "../../../analysis/lists";
import { formatBytes, formatPercent, formatRatio, plural } from "../../../report/format";
import type { Attempt, Gain } from "../attempts";
import type { Recording } from "../recording";
import type { Changes } from "./ask";
import type { Version } from "./files";
import { predictedGain, shareOf } from "./prediction";
import type { Timing } from "./timing";
import { Checker, type Checked, type Context, type Timed } from "./checker";

/** Beyond this, only the first calls of an edited function are run, where that will do. */
export const LONG_SECONDS = 60;
/** Beyond this, the program is never run whole again. */
export const LONGEST_WHOLE_SECONDS = 900;
const REPLAYED_SECONDS = 2;
const LEAST_REPLAYED_SHARE = 0.1;
/** Speed is not bought with memory past both of these. */
const MEMORY = { times: 4, moreBytes: 2 ** 30 };

export type Result = Omit<Attempt, "rule" | "title" | "diff" | "file" | "line"> & {
  /** Of whole runs. */
  timing?: Timing;
  baselinePeakBytes?: number;
};

const REJECTED = { speedup: null, kept: false } as const;

function rejected({ functions: _, reason = "", ...checked }: Checked): Result {
  return { ...checked, ...REJECTED, reason };
}

function resultOf(checked: Checked, gain: Gain, baselinePeakBytes = Infinity): Result {
  const { peakBytes = 0 } = checked;
  const [speedup, [low, high]] = [gain.speedup ?? 1, gain.interval ?? [0, Infinity]];
  const result = (kept: boolean, reason: string): Result => ({
    ...rejected(checked),
    ...gain,
    kept,
    reason,
  });
  if (speedup < 1 && high < 1)
    return result(false, `It takes ${formatRatio(1 / speedup)} as long.`);
  if (low < 1 + LEAST_EFFECT)
    return result(
      false,
      `It is not faster beyond noise, by ${formatPercent(LEAST_EFFECT)} or more.`,
    );
  if (peakBytes > Math.max(MEMORY.times * baselinePeakBytes, baselinePeakBytes + MEMORY.moreBytes))
    return result(
      false,
      `It needs ${formatBytes(peakBytes)} in place of ${formatBytes(baselinePeakBytes)}.`,
    );
  return result(true, `It is ${formatRatio(speedup)} as fast.`);
}

export function gainOf({ judgement: { speedUp, interval } }: Timing): Gain {
  return { speedup: speedUp, interval: interval ?? undefined };
}

export class Evaluator {
  readonly whole: Checker;
  private readonly replays = new Map<string, { checker: Checker; calls: number } | null>();

  constructor(
    private readonly context: Context,
    private readonly first: Recording,
  ) {
    this.whole = new Checker(context, first.run.wall);
  }

  private changesOf(files: Version): Changes {
    const { ask, original, isPython } = this.context;
    const python = (version: Version): Version =>
      Object.fromEntries(Object.entries(version).filter(([file]) => isPython(file)));
    const changes = ask("changes", { original: python(original), edited: python(files) });
    const changesMore = Object.keys(files).some(
      (file) => !isPython(file) && files[file] !== original[file],
    );
    return { ...changes, isConfined: changes.isConfined && !changesMore };
  }

  private async byWholeRuns(
    baseline: Version,
    edits: Version[],
    changes: Changes[],
  ): Promise<Result[]> {
    const all = [...new Set(changes.flatMap(({ functions }) => functions.map(({ id }) => id)))];
    const entries: { files: Version; checked: Checked }[] = [];
    for (const [at, files] of edits.entries())
      entries.push({ files, checked: await this.whole.check(files, changes[at], all) });
    const right = entries.filter(({ checked }) => checked.agrees);
    const timed = await this.whole.time(baseline, right);
    const { baselinePeakBytes } = this.whole;
    return entries.map((entry) => {
      const { checked, timing }: Pick<Timed, "checked"> & Partial<Timed> =
        timed[right.indexOf(entry)] ?? entry;
      if (!timing) return rejected(checked);
      return { ...resultOf(checked, gainOf(timing), baselinePeakBytes), timing, baselinePeakBytes };
    });
  }

  /** Finds how many calls of the function fill a few seconds. Null if it is not called so often. */
  private async replayOf(id: string): Promise<{ checker: Checker; calls: number } | null> {
    const known = this.replays.get(id);
    if (known !== undefined) return known;
    const { trials, ask, original, onRun } = this.context;
    const file = id.slice(0, id.lastIndexOf(":"));
    const marked = ask("instrument", { files: { [file]: original[file] }, ids: [id] });
    const { wall, limited } = this.first.run;
    const cut = { function: id, calls: null, seconds: REPLAYED_SECONDS };
    const limit = limited
      ? 2 * wall + 5 * REPLAYED_SECONDS
      : Math.min(wall / 2, LONGEST_WHOLE_SECONDS);
    onRun("Finding calls to replay");
    const trial = await trials.run({
      files: { ...original, ...marked },
      watched: [id],
      cut,
      limit,
    });
    if (!trial.wasEnded) this.context.vet(trial);
    trials.discard(trial);
    const calls = trial.cut?.calls;
    const replay = calls
      ? { checker: new Checker(this.context, trial.seconds, { ...cut, calls }), calls }
      : null;
    this.replays.set(id, replay);
    return replay;
  }

  /** Null where the first calls would not vouch for the whole edit. */
  private async byReplay(files: Version, changes: Changes): Promise<Result | null> {
    const hot = maxBy(changes.functions, (each) => shareOf(each, this.first));
    const share = hot ? shareOf(hot, this.first) : 0;
    if (!hot || !changes.isConfined || share < LEAST_REPLAYED_SHARE) return null;
    const replay = await this.replayOf(hot.id);
    if (!replay) return null;

    const { checker, calls } = replay;
    const ids = changes.functions.map(({ id }) => id);
    const first = await checker.check(files, changes, ids);
    if (first.agrees === false) return rejected(first);
    if (!ids.every((id) => first.functions?.includes(id)))
      return first.reason ? rejected(first) : null;
    const [{ checked, timing, extraFirst }] = await checker.time(this.context.original, [
      { files, checked: first },
    ]);
    if (!timing) return rejected(checked);

    const { baselinePeakBytes } = checker;
    const gain = predictedGain(timing.judgement, share, extraFirst / this.first.run.wall);
    const result = resultOf(checked, gain, baselinePeakBytes);
    const basis = `That is a prediction: only the first ${plural(calls, "call")} of ${hot.name}() were checked and timed. They ran ${formatRatio(timing.judgement.speedUp)} as fast, and it took ${formatPercent(share)} of the recording.`;
    return { ...result, baselinePeakBytes, reason: `${result.reason} ${basis}` };
  }

  private async forLongProgram(
    baseline: Version,
    files: Version,
    changes: Changes,
  ): Promise<Result> {
    const { wall, limited } = this.first.run;
    const replayed =
      baseline === this.context.original ? await this.byReplay(files, changes) : null;
    if (replayed) return replayed;
    if (changes.syntaxError || (!limited && wall <= LONGEST_WHOLE_SECONDS))
      return (await this.byWholeRuns(baseline, [files], [changes]))[0];
    const reason =
      "It was not tried. The program is too long to run again, and the edit is not confined to functions that are called many times and return their results. Try it on a smaller input.";
    return rejected({ agrees: null, reason });
  }

  /** `edits` are whole versions, which hold the fixes of `baseline` too. At most one is kept. */
  async judge(baseline: Version, edits: Version[]): Promise<Result[]> {
    const changes = edits.map((files) => this.changesOf(files));
    const { wall, limited } = this.first.run;
    const results: Result[] = [];
    if (!limited && wall <= LONG_SECONDS)
      results.push(...(await this.byWholeRuns(baseline, edits, changes)));
    else
      for (const [at, files] of edits.entries())
        results.push(await this.forLongProgram(baseline, files, changes[at]));

    const best = maxBy(
      results.filter(({ kept }) => kept),
      ({ speedup }) => speedup ?? 0,
    );
    const isBeaten = ({ agrees, speedup }: Result): boolean =>
      agrees === true &&
      (speedup ?? 0) > 1 + LEAST_EFFECT &&
      (speedup ?? 0) <= (best?.speedup ?? 0);
    return results.map((result) =>
      result !== best && (result.kept || isBeaten(result))
        ? { ...result, kept: false, reason: "Another fix for the same cause did better." }
        : result,
    );
  }
}
