/** A sweep as the parts of a Report. */
import { maxBy } from "../../analysis/lists";
import { largest, median, sum } from "../../analysis/statistics";
import { formatPercent, formatSeconds, plural, roundToDigits } from "../../report/format";
import type { Machine, Report } from "../../report/schema";
import type { Answer, Input, Point, Program, SetUp } from "../timings/answer";
import { resultsOf, WHOLE_RUN } from "../timings/results";
import type { Cpu } from "./run/cpus";
import { modulesIn } from "./run/loaded";
import type { Sample } from "./run/run-once";
import type { Plan, Slot, Sweep } from "./sweep";

const SHORT_RUN_SECONDS = 0.2;
const NOTABLE_LOAD = 0.15;

function typical(values: readonly (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? roundToDigits(median(known), 4) : undefined;
}

function pointOf({ cores, samples }: Slot): Point {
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
function programOf(slots: readonly Slot[], allotted: number): Program {
  const fullest = slots.findLast(({ cores }) => cores <= allotted) ?? slots[0];
  const { label } = fullest.command;
  return { label, points: slots.map(pointOf), timings: timingsOf(fullest.samples) };
}

function setUpOf(slots: readonly Slot[]): SetUp {
  const { label, argv } = slots[0].command;
  const samples = slots.flatMap((slot) => slot.samples);
  // A run that was last seen before its shell had loaded anything knows of fewer.
  const fullest = maxBy(samples, ({ modules }) => modules?.length ?? -1)?.modules;
  const libraries = [...new Set(samples.flatMap((sample) => sample.libraries))];
  return { label, argv, libraries, modules: fullest ?? modulesIn(process.env.LOADEDMODULES) };
}

/** The share of the cores' time that went to other programs. */
function loadOn(slots: readonly Slot[], allotted: number): number {
  const runs = slots.flatMap(({ cores, samples }) =>
    samples.map((sample) => ({ ...sample, cores: Math.min(cores, allotted) })),
  );
  const taken = sum(runs.map(({ othersSeconds = 0 }) => othersSeconds));
  return Math.min(1, taken / sum(runs.map(({ cores, seconds }) => cores * seconds)));
}

function caveatsOn(
  plan: Plan,
  { slots, stopped }: Sweep,
  pinned: readonly Cpu[],
  allotted: number,
): string[] {
  const samples = slots.flatMap((slot) => slot.samples);
  const most = largest(plan.counts);
  const whole = pinned.filter(({ isSibling }) => !isSibling).length;
  const isShort = median(samples.map(({ seconds }) => seconds)) < SHORT_RUN_SECONDS;
  const load = loadOn(slots, allotted);
  return [
    stopped !== undefined &&
      `The sweep stopped after ${samples.length} of ${plural(slots.length * plan.samples, "run")}. Only runs that ended well are counted.`,
    !isShort &&
      load > NOTABLE_LOAD &&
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

/** Null if no run ended well. */
export function resultsOfSweep(
  plan: Plan,
  swept: Sweep,
  { machine, pinned }: { machine: Machine; pinned: readonly Cpu[] },
): (Pick<Report, "variants" | "scaling" | "caveats"> & { input: Input; answer: Answer }) | null {
  const byCommand = plan.commands
    .map((command) =>
      swept.slots.filter((slot) => slot.command === command && slot.samples.length > 0),
    )
    .filter((slots) => slots.length > 0)
    .map((slots) => slots.toSorted((a, b) => a.cores - b.cores));
  if (byCommand.length === 0) return null;
  const programs = byCommand.map((slots) => programOf(slots, machine.cores));
  return {
    input: { source: "commands", commands: byCommand.map(setUpOf) },
    ...resultsOf(programs, machine),
    caveats: caveatsOn(plan, swept, pinned, machine.cores),
  };
}
