/** What every importer makes. */
import type { Edge } from "../../analysis/call-graph";
import { allRows, functionTotals, mergeStacks, roundTime } from "../../analysis/call-tree";
import { busyTime, type SpanColumns } from "../../analysis/timeline";
import { formatCount } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { CallTree, Frame } from "../../report/schema";
import type { Answer } from "./answer";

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

function refuseIfPast(count: number, file: string, what: string): void {
  if (count <= MAX_DISTINCT) return;
  const cause = `it holds over ${formatCount(MAX_DISTINCT)} different ${what}, the limit. Record a shorter run.`;
  throw fileError(file, null, cause);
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
      refuseIfPast(this.frames.length, this.profileName, "functions");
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
  let stacks = 0;
  const threads = lanes.filter(({ device }) => !device).map(allRows);
  const tree = mergeStacks(threads, () => refuseIfPast(++stacks, profileName, "stacks"));
  const functions = functionTotals(allRows(tree)).map((row) => ({
    ...row,
    calls: counted ? row.calls : null,
  }));
  const total = roundTime(busyTime(tree));
  return { unit, total, frames, functions, tree, lanes, caveats: [], details: {} };
}
