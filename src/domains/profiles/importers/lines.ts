/** The time of each of the user's own lines, with that of the library calls that it makes. */
import { collapseLibraries } from "../../../analysis/call-graph";
import { allRows, functionTotals, roundTime, StackTable } from "../../../analysis/call-tree";
import { librariesOf } from "../../../analysis/library";
import type { Frame } from "../../../report/schema";
import type { LineRow } from "../answer";
import type { Profile } from "../profile";

const MAX_LINES = 1000;
/** Past this many different stacks of lines, a profile is read without its lines. */
const MAX_STACKS = 4_000_000;

/** A function, and the line that it is at. `file` is for a line that is not in the function's own file. */
export interface Place {
  frame: number;
  line?: number;
  file?: string;
}

/** Time on a line: its own, or with `callee` that of its calls to that function. */
export interface LineCost extends Place {
  time: number;
  callee?: number;
}

export function rankedLines(rows: readonly LineRow[]): LineRow[] | undefined {
  const merged = new Map<string, LineRow>();
  // A line with a lambda is in two functions, and goes by the one with more of its time.
  for (const row of rows.toSorted((a, b) => a.seconds - b.seconds)) {
    const key = `${row.line} ${row.file}`;
    merged.set(key, { ...row, seconds: row.seconds + (merged.get(key)?.seconds ?? 0) });
  }
  const lines = Array.from(merged.values(), (row) => ({ ...row, seconds: roundTime(row.seconds) }))
    .filter(({ line, seconds }) => Number.isSafeInteger(line) && line > 0 && seconds > 0)
    .sort((a, b) => b.seconds - a.seconds || a.file.localeCompare(b.file) || a.line - b.line);
  return lines.length > 0 ? lines.slice(0, MAX_LINES) : undefined;
}

function rowOf({ frame, line, file }: Place, frames: readonly Frame[], seconds: number): LineRow[] {
  const source = file ?? frames[frame].file;
  return source && line ? [{ file: source, line, seconds, within: frames[frame].name }] : [];
}

/** For the formats that hold no stacks. */
export function linesOfCosts(
  { frames, tree }: Pick<Profile, "frames" | "tree">,
  costs: readonly LineCost[],
): LineRow[] | undefined {
  const libraries = librariesOf(frames);
  const collapsed = collapseLibraries(tree, (frame) => libraries[frame] !== null);
  // What a library spends in calling the user's code back belongs to that code's lines.
  const inLibrary = new Map(
    functionTotals(allRows(collapsed)).map(({ frame, self, total }) => [
      frame,
      self / (total || 1),
    ]),
  );
  const shareOf = (callee?: number): number =>
    callee === undefined ? 1 : libraries[callee] ? (inLibrary.get(callee) ?? 1) : 0;
  return rankedLines(
    costs.flatMap((cost) =>
      libraries[cost.frame] ? [] : rowOf(cost, frames, cost.time * shareOf(cost.callee)),
    ),
  );
}

/** For sampled stacks, whose time goes to the innermost of the user's frames. Which those are is known last. */
export class LineTally {
  readonly places: Place[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly stacks = new StackTable();
  private readonly times = [0];
  private hasLines = false;

  numberOf(place: Place): number {
    const key = `${place.frame} ${place.line} ${place.file}`;
    let number = this.numbers.get(key);
    if (number === undefined) this.numbers.set(key, (number = this.places.push(place) - 1));
    this.hasLines ||= Boolean(place.line);
    return number;
  }

  /** `stack` holds the numbers of places, the outermost first. */
  add(stack: readonly number[], time: number): void {
    if (!this.hasLines || this.times.length > MAX_STACKS) return;
    let number = 0;
    for (const place of stack) {
      number = this.stacks.numberOf(number, place);
      this.times[number] ??= 0;
    }
    this.times[number] += time;
  }

  lines(frames: readonly Frame[]): LineRow[] | undefined {
    const { places, stacks, times } = this;
    if (!this.hasLines || times.length > MAX_STACKS) return undefined;
    const libraries = librariesOf(frames);
    const innermost = new Int32Array(times.length).fill(-1);
    const byPlace = new Float64Array(places.length);
    for (let stack = 1; stack < times.length; stack++) {
      const place = stacks.frame[stack];
      innermost[stack] = libraries[places[place].frame] ? innermost[stacks.caller[stack]] : place;
      if (innermost[stack] >= 0) byPlace[innermost[stack]] += times[stack];
    }
    return rankedLines(places.flatMap((place, number) => rowOf(place, frames, byPlace[number])));
  }
}
