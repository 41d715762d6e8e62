/** Checks edits against the original, and times them: on whole runs, or on the first calls of a function. */
import { basename, resolve } from "node:path";
import { InputError } from "../../../report/input-error";
import type { Attempt } from "../attempts";
import { agreementOf, type Agreement } from "./agreement";
import type { Ask, Changes } from "./ask";
import { realPath, type Version } from "./files";
import { shownPath } from "./hazards";
import { timeInTurn, type Timing } from "./timing";
import type { Cut, Setup, Trial, Trials } from "./trial";

export interface Context {
  trials: Trials;
  ask: Ask;
  cwd: string;
  original: Version;
  /** Whether a file is code, which must be seen to run, and not settings or data. */
  isPython(file: string): boolean;
  /** Throws if a run of the original shows that it cannot, or must not, be run again. */
  vet(trial: Trial): void;
  /** Before each run. */
  onRun(what: string): void;
}

export type Checked = Agreement & Pick<Attempt, "failure" | "peakBytes">;

export interface Timed {
  checked: Checked;
  timing: Timing | null;
  /** Of runs that were cut: how much longer its first call took than the baseline's. */
  extraFirst: number;
}

/** An edit may compile on its first run. */
const SPARE_SECONDS = 10;
const MOST_ORIGINALS = 4;

export class Checker {
  private readonly originals: Trial[] = [];
  /** For each checked run of the original, the functions that it was asked to watch. */
  private readonly asked: string[][] = [];
  /** Of the baseline's last timed run. */
  baselinePeakBytes?: number;

  /** `seconds` is about how long the original runs, up to the cut if there is one. */
  constructor(
    private readonly context: Context,
    private readonly seconds: number,
    private readonly cut?: Cut,
  ) {}

  private setupOf(files: Version, watched: string[], isTimed = false): Setup {
    const { ask, original } = this.context;
    const marked = Object.keys(original).filter((file) =>
      watched.some((id) => id.startsWith(`${file}:`)),
    );
    const chosen = Object.fromEntries(marked.map((file) => [file, files[file]]));
    const instrumented = marked.length > 0 && ask("instrument", { files: chosen, ids: watched });
    const slowest = Math.max(this.seconds, ...this.originals.map(({ seconds }) => seconds));
    const limit = (files === original ? 10 : 2) * slowest + SPARE_SECONDS;
    return { files: { ...files, ...instrumented }, watched, isTimed, cut: this.cut, limit };
  }

  /** A program may not bear having a function wrapped. It then runs without. */
  private async runWatched(files: Version, ids: string[], what: string): Promise<Trial> {
    const { trials, onRun } = this.context;
    onRun(what);
    const trial = await trials.run(this.setupOf(files, ids));
    if (!trial.failure || trial.wasEnded || ids.length === 0 || this.cut) return trial;
    trials.discard(trial);
    return this.runWatched(files, [], what);
  }

  private async haveOriginals(count: number, ids: string[], all: string[]): Promise<void> {
    const covers = (watched: string[]): boolean => ids.every((id) => watched.includes(id));
    const had = (): number => (ids.length > 0 ? this.asked.filter(covers) : this.originals).length;
    while (had() < count) {
      const trial = await this.runWatched(this.context.original, all, "Running the original");
      this.context.vet(trial);
      this.originals.push(trial);
      this.asked.push(all);
    }
  }

  private failureOf(trial: Trial, files: Version): Checked | undefined {
    const { cwd, original, isPython } = this.context;
    const { failure, refused, wasEnded, lastLines } = trial;
    if (refused) {
      const reason =
        "It makes a change to the user's files that could not be undone, so it was stopped.";
      return { agrees: null, reason, failure: shownPath(refused, cwd) };
    }
    if (wasEnded) return { agrees: null, reason: `It ${failure}.` };
    if (failure) return { agrees: false, reason: `It ${failure}.`, failure: lastLines.join("\n") };
    if (this.cut && !trial.cut)
      return { agrees: null, reason: "It did not make as many calls as the original." };
    const changed = Object.keys(files).filter((file) => files[file] !== original[file]);
    const unrun = changed.filter(
      (file) => isPython(file) && !trial.ran.includes(realPath(resolve(cwd, file))),
    );
    // A new file that nothing imports does no harm, unless it is all that there is.
    const idle = unrun.find((file) => file in original || unrun.length === changed.length);
    if (idle)
      return { agrees: null, reason: `The program did not run the edited ${basename(idle)}.` };
  }

  /** What varies by itself is learnt only when there is a difference to explain. */
  private async compare(trial: Trial, files: Version, all: string[]): Promise<Checked> {
    const failure = this.failureOf(trial, files);
    if (failure) return failure;
    const first = agreementOf(this.originals, trial, this.context);
    if (first.agrees !== false) return first;
    const before = this.originals.length;
    await this.haveOriginals(2, trial.watched, all);
    return this.originals.length > before
      ? agreementOf(this.originals, trial, this.context)
      : first;
  }

  /** `all` are the functions of its rivals too, so that one run of the original serves them all. */
  async check(
    files: Version,
    { functions, syntaxError }: Changes,
    all: string[],
  ): Promise<Checked> {
    if (syntaxError)
      return { agrees: false, reason: "It is not valid Python.", failure: syntaxError };
    const ids = functions.map(({ id }) => id);
    await this.haveOriginals(1, ids, all);
    const trial = await this.runWatched(files, ids, "Checking an edit");
    const checked = await this.compare(trial, files, all);
    this.context.trials.discard(trial);
    return { ...checked, peakBytes: trial.peakBytes || undefined };
  }

  /** Each timed run is checked too: a race between threads may go wrong only now and then. */
  async time(baseline: Version, edits: { files: Version; checked: Checked }[]): Promise<Timed[]> {
    const { trials, original, onRun } = this.context;
    const timed = this.cut ? [this.cut.function] : [];
    const secondsOf = (trial: Trial): number => trial.cut?.later ?? trial.seconds;
    const setup = this.setupOf(baseline, timed, true);
    let firstCall = 0;

    const runBaseline = async (): Promise<number> => {
      onRun("Timing");
      const trial = await trials.runWarm({ ...setup, limit: 5 * setup.limit });
      if (baseline === original) this.context.vet(trial);
      else if (trial.failure)
        throw new InputError(`The patched program ${trial.failure} on a later run.`);
      if (baseline === original && this.originals.length < MOST_ORIGINALS)
        this.originals.push(trial);
      else trials.discard(trial);
      this.baselinePeakBytes = trial.peakBytes || undefined;
      firstCall = trial.cut?.first ?? 0;
      return secondsOf(trial);
    };

    const results = edits.map(({ checked }) => ({ checked, extraFirst: 0 }));
    const runners = edits.map(({ files }, at) => {
      const own = this.setupOf(files, timed, true);
      return async (): Promise<number | null> => {
        onRun("Timing");
        const trial = await trials.runWarm(own);
        const again = await this.compare(trial, files, []);
        trials.discard(trial);
        // Its functions are not watched now, so an unknown answer says nothing new.
        const isOut = again.agrees === false || this.failureOf(trial, files) !== undefined;
        const checked = isOut ? again : results[at].checked;
        results[at] = {
          checked: { ...checked, peakBytes: trial.peakBytes || undefined },
          extraFirst: (trial.cut?.first ?? 0) - firstCall,
        };
        return isOut ? null : secondsOf(trial);
      };
    });
    const timings = await timeInTurn(runBaseline, runners);
    return results.map((result, at) => ({ ...result, timing: timings[at] }));
  }
}
