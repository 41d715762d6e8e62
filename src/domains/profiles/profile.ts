/** What every importer makes. */
import type { Edge } from "../../analysis/call-graph";
import {
  allRows,
  emptyTree,
  functionTotals,
  mergeStacks,
  roundTime,
} from "../../analysis/call-tree";
import { sum } from "../../analysis/statistics";
import { busyTime, type SpanColumns } from "../../analysis/timeline";
import { formatCount } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { CallTree, Frame } from "../../report/schema";
import type { Answer, Evidence } from "./answer";

export interface FunctionRow {
  frame: number;
  self: number;
  total: number;
  /** Null in a sampled profile. */
  calls: number | null;
  /** The calls that were not recursive, where the file says. */
  primitiveCalls?: number;
}

export interface ProfileLane extends SpanColumns {
  name: string;
  /** A GPU stream: on the timeline, but not in the call tree. */
  device?: boolean;
}

export interface Profile extends Pick<Answer, "unit" | "total"> {
  frames: Frame[];
  functions: FunctionRow[];
  tree: CallTree;
  estimated?: true;
  /** Where the format says so. Otherwise the files of its functions tell. */
  language?: Evidence["language"] | "Python";
  /** Only where the file records them in place of stacks. */
  edges?: Edge[];
  lanes: ProfileLane[];
  caveats: string[];
  /** The parts of the answer that belong to one format. */
  details: Partial<Answer>;
  /** The functions of the other runs in one paste. */
  otherRuns?: FunctionRow[][];
}

/** Each function or stack takes up to a kilobyte on its way to a Report. */
const MAX_DISTINCT = 1_000_000;

/** The refusal of a profile that would fill the memory. `what` is plural. */
export function tooMany(file: string, place: string | null, limit: number, what: string): Error {
  const cause = `it holds over ${formatCount(limit)} ${what}, the limit. Record a shorter run.`;
  return fileError(file, place, cause);
}

export class FrameTable {
  readonly frames: Frame[] = [];
  private readonly numbers = new Map<string, number>();

  constructor(readonly profileName: string) {}

  numberOf(name: string, file?: string, line?: number): number {
    const key = file ? `${name}\0${file}\0${line}` : name;
    let number = this.numbers.get(key);
    if (number === undefined) {
      number = this.frames.length;
      this.frames.push(file ? { name, file, ...(line !== undefined && { line }) } : { name });
      this.numbers.set(key, number);
      if (this.frames.length > MAX_DISTINCT)
        throw tooMany(this.profileName, null, MAX_DISTINCT, "different functions");
    }
    return number;
  }
}

/** For the formats that record whole stacks. `counted` says whether a span is a call. */
export function fromLanes(
  { frames, profileName }: FrameTable,
  lanes: ProfileLane[],
  { unit, counted }: { unit: Profile["unit"]; counted: boolean },
): Profile {
  const threads = lanes.filter(({ device }) => !device).map(allRows);
  const tree = mergeStacks(threads, (stacks) => {
    if (stacks > MAX_DISTINCT) throw tooMany(profileName, null, MAX_DISTINCT, "different stacks");
  });
  const functions = functionTotals(allRows(tree)).map((row) => ({
    ...row,
    calls: counted ? row.calls : null,
  }));
  const total = roundTime(busyTime(tree));
  return { unit, total, frames, functions, tree, lanes, caveats: [], details: {} };
}

/** For the formats that list functions, and no stacks. */
export function fromFunctions(
  { frames }: FrameTable,
  functions: FunctionRow[],
  unit: Profile["unit"],
): Profile {
  const total = roundTime(sum(functions.map(({ self }) => self)));
  return { unit, total, frames, functions, tree: emptyTree(), lanes: [], caveats: [], details: {} };
}

/** For the formats that list things with a time each. A row is inside the last one of less depth. */
export function fromRows(
  rows: readonly { name: string; time: number; calls: number | null; depth: number }[],
): Profile {
  const tree = {
    frame: [...rows.keys()],
    depth: rows.map(({ depth }) => depth),
    duration: rows.map(({ time }) => time),
    calls: rows.map(({ calls }) => calls ?? 0),
  };
  return {
    unit: "s",
    total: sum(tree.duration),
    frames: rows.map(({ name }) => ({ name })),
    functions: rows.map(({ time, calls }, frame) => ({ frame, self: time, total: time, calls })),
    tree: mergeStacks([allRows(tree)]),
    lanes: [],
    caveats: [],
    details: {},
  };
}
