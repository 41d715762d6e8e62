/** A sweep as the parts of a Report. */
import { groupBy, maxBy } from "../../analysis/lists";
import { hiddenBy } from "../../analysis/compare/judge";
import { buildsOf } from "../../analysis/compare/timings";
import { compareTimings, judgementsOf } from "../../analysis/compare/workloads";
import { scalingCurves } from "../../analysis/scaling";
import { largest, median, sum } from "../../analysis/statistics";
import { doubtOnCores } from "../../findings/worthwhile-cores";
import { formatPercent, formatSeconds, plural, roundToDigits } from "../../report/format";
import type { Machine, Report } from "../../report/schema";
import type { Answer, Input, Point, Program, SetUp } from "../timings/answer";
import { resultsOf, SHORT_RUN_SECONDS, timedParts, WHOLE_RUN } from "../timings/results";
import type { Check } from "./agreement";
import type { Cpu } from "./run/cpus";
import { modulesIn } from "./run/loaded";
import type { Sample } from "./run/run-once";
import type { Plan, Slot, Sweep } from "./sweep";

type Checks = ReadonlyMap<Slot, Check>;

const EXCUSES: Record<NonNullable<Check["excuse"]>, string> = {
  "one run":
    "The outputs differ, but single runs do not show what varies by itself. If the answer changed, the speed-ups mean nothing.",
  "some runs":
    "The output differed in some runs only. If that is the answer, look for a race or an unseeded generator.",
  "set-up":
    "The outputs differ only in lines that seem to tell of workers or of the set-up, which were not compared.",
  "too long":
    "The outputs are not identical, and too long to compare line by line. If the answer changed, the speed-ups mean nothing.",
};

function typical(values: readonly (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? roundToDigits(median(known), 4) : undefined;
}

function pointOf({ cores, samples }: Slot, { agrees }: Check = {}): Point {
  const used = samples.map(({ cpuSeconds, seconds }) => cpuSeconds && cpuSeconds / seconds);
  const peak = largest(samples.map(({ peakBytes = 0 }) => peakBytes));
  return {
    cores,
    seconds: samples.map(({ seconds }) => roundToDigits(seconds, 4)),
    cpuSeconds: typical(samples.map(({ cpuSeconds }) => cpuSeconds)),
    coresUsed: typical(used),
    peakBytes: peak > 0 ? roundToDigits(peak, 4) : undefined,
    readyThreads: typical(samples.map(({ readyThreads }) => readyThreads)),
    othersSeconds: typical(samples.map(({ othersSeconds }) => othersSeconds)),
    agrees,
  };
}

/** Those that every run reported. A time of 0 was rounded away, and says nothing. */
function timingsOf(samples: readonly Sample[]): Program["timings"] {
  return [...samples[0].timings.keys()].flatMap((name) => {
    const seconds = samples.map(({ timings }) => roundToDigits(timings.get(name) ?? 0, 4));
    const distinct = name === WHOLE_RUN ? `${name}, by its own clock` : name;
    return seconds.every((each) => each > 0) ? [{ name: distinct, seconds }] : [];
  });
}

/** `slots` are one command's, by ascending cores. */
function programOf(slots: readonly Slot[], allotted: number, checks?: Checks): Program {
  const fullest = slots.findLast(({ cores }) => cores <= allotted) ?? slots[0];
  const { label } = fullest.command;
  return {
    label,
    points: slots.map((slot) => pointOf(slot, checks?.get(slot))),
    timings: timingsOf(fullest.samples),
  };
}

function setUpOf(slots: readonly Slot[], checks: Checks): SetUp {
  const { label, argv } = slots[0].command;
  const samples = slots.flatMap((slot) => slot.samples);
  // A run that was last seen before its shell had loaded anything knows of fewer.
  const fullest = maxBy(samples, ({ modules }) => modules?.length ?? -1)?.modules;
  const libraries = [...new Set(samples.flatMap((sample) => sample.libraries))];
  const modules = fullest ?? modulesIn(process.env.LOADEDMODULES);
  const [difference] = slots.flatMap((slot) => {
    const found = checks.get(slot)?.difference;
    return found ? { cores: slot.cores, ...found } : [];
  });
  const names = [...new Set(samples.flatMap((sample) => sample.leftovers))].toSorted();
  const leftovers = names.length > 0 ? names : undefined;
  return { label, argv, libraries, modules, difference, leftovers };
}

/** The share of the cores' time that went to other programs. */
function loadOn(slots: readonly Slot[], allotted: number): number {
  const runs = slots.flatMap(({ cores, samples }) =>
    samples.map((sample) => ({ ...sample, cores: Math.min(cores, allotted) })),
  );
  const taken = sum(runs.map(({ othersSeconds = 0 }) => othersSeconds));
  return Math.min(1, taken / sum(runs.map(({ cores, seconds }) => cores * seconds)));
}

function caveatsOnRuns(slots: readonly Slot[], checks: Checks, isInputLate: boolean): string[] {
  const samples = slots.flatMap((slot) => slot.samples);
  const excuses = new Set([...checks.values()].flatMap(({ excuse }) => excuse ?? []));
  return [
    isInputLate &&
      "Standard input was not passed on, since it began over a second late: the runs read nothing. Give it as a file.",
    samples.some(({ leftovers }) => leftovers.length > 0) &&
      "Background processes were still running when the command returned, and were ended. Their work is unfinished, and not in the times: have the command wait for them.",
    samples.some(({ cpuSeconds }) => cpuSeconds === undefined) &&
      "This system does not give a program's CPU time, so that and the load of other programs are unknown.",
    ...[...excuses].map((excuse) => EXCUSES[excuse]),
  ].filter((caveat) => caveat !== false);
}

function caveatsOn(
  plan: Plan,
  { slots, stopped }: Sweep,
  pinned: readonly Cpu[],
  allotted: number,
  isBusy: boolean,
): string[] {
  const samples = slots.flatMap((slot) => slot.samples);
  const most = largest(plan.counts);
  const whole = pinned.filter(({ isSibling }) => !isSibling).length;
  const isShort = median(samples.map(({ seconds }) => seconds)) < SHORT_RUN_SECONDS;
  const load = loadOn(slots, allotted);
  return [
    stopped !== undefined &&
      `The sweep stopped after ${samples.length} of ${plural(Math.max(samples.length + 1, slots.length * plan.samples), "run")}. Only runs that ended well are counted.`,
    !isShort &&
      isBusy &&
      `Other programs took ${formatPercent(load)} of these cores meanwhile, so the times are too long and the speed-ups unsure.`,
    isShort &&
      `Runs took under ${formatSeconds(SHORT_RUN_SECONDS)}, so start-up is much of what was timed. Give the program more work.`,
    plan.samples === 1 &&
      "Each was run once, with no warm-up: the noise is unknown, and the first run may have waited for the disk.",
    most > allotted &&
      `Only ${plural(allotted, "core")} could be used, and higher counts shared them: those times are not scaling.`,
    pinned.length === 0 &&
      "This system cannot hold a program to chosen cores, so only the thread variables and {cores} limited it.",
    whole < Math.min(most, pinned.length) &&
      `Beyond ${whole}, each added core is a second thread of one already in use (hyper-threading).`,
  ].filter((caveat) => caveat !== false);
}

/** Each command's slots that have samples, by ascending cores. */
function byCommand(slots: readonly Slot[]): Slot[][] {
  const timed = slots.filter(({ samples }) => samples.length > 0);
  return groupBy(timed, ({ command }) => command).map(([, own]) =>
    own.toSorted((a, b) => a.cores - b.cores),
  );
}

/** Whether more samples could settle the cores to ask for, or which command is faster. */
export function isUndecided(slots: readonly Slot[], machine: Machine): boolean {
  const programs = byCommand(slots).map((own) => programOf(own, machine.cores));
  const parts = timedParts(programs, machine.cores);
  if (parts.scaling.every(({ tooShort }) => tooShort)) return false;
  return (
    scalingCurves({ ...parts, machine }).some((curve) => doubtOnCores(curve)?.kind === "noise") ||
    judgementsOf(compareTimings(buildsOf(parts))).some(hiddenBy)
  );
}

interface Circumstances {
  machine: Machine;
  pinned: readonly Cpu[];
  checks: Checks;
  isInputLate: boolean;
}

/** Null if no run ended well. */
export function resultsOfSweep(
  plan: Plan,
  swept: Sweep,
  { machine, pinned, checks, isInputLate }: Circumstances,
): (Pick<Report, "variants" | "scaling" | "caveats"> & { input: Input; answer: Answer }) | null {
  const commands = byCommand(swept.slots);
  if (commands.length === 0) return null;
  const results = resultsOf(
    commands.map((slots) => programOf(slots, machine.cores, checks)),
    machine,
  );
  const isBusy = results.scaling.some(({ taken }) => taken);
  return {
    input: { source: "commands", commands: commands.map((slots) => setUpOf(slots, checks)) },
    ...results,
    caveats: [
      ...caveatsOn(plan, swept, pinned, machine.cores, isBusy),
      ...caveatsOnRuns(swept.slots, checks, isInputLate),
    ],
  };
}
