/** A recording as a profile, with a lane for each thread of each process. */
import { FrameTable, fromLanes, type Profile, type ProfileLane } from "../../profiles/profile";
import { StackLane } from "../../profiles/stack-lane";
import type { ProcessRecord } from "../recording";
import type { Program } from "./program";
import type { Stack, Thread } from "./steps";

const NAME = "The recording";

/** Numbered in the order of their start, since a process's id says nothing and changes each run. */
function laneName({ process, name }: Thread, processes: readonly ProcessRecord[]): string {
  const hasRanks = new Set(processes.map(({ rank }) => rank)).size > 1;
  const siblings = processes.filter(({ rank }) => !hasRanks || rank === process.rank);
  const number = siblings.indexOf(process);
  const parts = [
    hasRanks && process.rank !== undefined && `rank ${process.rank}`,
    number > 0 && `process ${number + 1}`,
    name !== "main" && name,
  ];
  return parts.filter(Boolean).join(", ") || "main";
}

function byFrames(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((frame, depth) => frame !== b[depth]);
  return at < 0 ? a.length - b.length : a[at] - (b[at] ?? -1);
}

function laneOf(
  { steps }: Thread,
  name: string,
  framesOf: (stack: Stack) => number[],
): ProfileLane {
  const lane = new StackLane(NAME);
  let now = 0;
  for (const [at, { start, stacks }] of steps.entries()) {
    if (start > now + 1e-6) lane.sample([], start - now);
    now = Math.max(now, start);
    // The order within a step is unknown. Turning it about lets a function run on into the next.
    const sorted = stacks
      .map(({ stack, seconds }) => ({ frames: framesOf(stack), seconds }))
      .toSorted((a, b) => byFrames(a.frames, b.frames) * (at % 2 === 0 ? 1 : -1));
    for (const { frames, seconds } of sorted) {
      lane.sample(frames, seconds);
      now += seconds;
    }
  }
  return lane.finish(name);
}

/** From the package's name on, since the rest of the path is the machine's. */
function shortPath(file: string): string {
  return file.replace(
    /^.*[\\/](?=(site|dist)-packages[\\/]|lib(64)?[\\/]python[\d.t]+[\\/](?!(site|dist)-))/,
    "",
  );
}

export function profileOf({ threads, processes, wall }: Program): Profile {
  const table = new FrameTable(NAME);
  const known = new Map<Stack, number[]>();
  function framesOf(stack: Stack): number[] {
    const frames =
      known.get(stack) ??
      stack.calls.map(({ name, file, defined, library }) =>
        table.numberOf(name, library ? shortPath(file) : file, defined),
      );
    known.set(stack, frames);
    return frames;
  }
  const lanes = threads.map((thread) => laneOf(thread, laneName(thread, processes), framesOf));
  return { ...fromLanes(table, lanes, { unit: "s", counted: false }), details: { wall } };
}
