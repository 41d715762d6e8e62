/** Which functions gained or lost time between two profiles. */
import type { Namesakes, Report } from "../../report/schema";
import { sum } from "../statistics";
import { listingOf, type Listing } from "./listing";

type Cost = Omit<Namesakes["rows"][number], "file">;

export interface FunctionChange {
  name: string;
  /** Without the file that tells it from its namesakes, where `name` has one. */
  bareName?: string;
  /** Null where the profile does not list the function. */
  before: Cost | null;
  after: Cost | null;
  /** Null where it is unknown, since one profile may have left the function off its list. */
  change: number | null;
  /** Of an unknown change: the least that it can be, given the time that the list leaves over. */
  atLeast?: number;
}

export interface FunctionChanges {
  /** Profiles in different units are compared by each function's share of its own profile. */
  unit: "s" | "samples" | "share";
  /** The largest change first. */
  functions: FunctionChange[];
}

type Pair<Each> = readonly [Each, Each];

function costOf({ rows }: Namesakes, whole: number): Cost {
  const counts = rows.flatMap(({ calls }) => calls ?? []);
  return {
    self: sum(rows.map(({ self }) => self / whole)),
    calls: counts.length > 0 ? sum(counts) : null,
  };
}

function changeOf(pair: Pair<Namesakes>, wholes: Pair<number>): Omit<FunctionChange, "name"> {
  const most = Math.max(...pair.map(({ rows }) => rows.length));
  // A cut list that has fewer functions of this name than the other may have lost some.
  const short = pair.findIndex(
    ({ rows, unlisted }) => unlisted !== undefined && rows.length < most,
  );
  const costs = pair.map((group, side) => costOf(group, wholes[side]));
  const [before, after] = costs.map((cost, side) =>
    side === short || pair[side].rows.length === 0 ? null : cost,
  );
  if (short < 0) return { before, after, change: costs[1].self - costs[0].self };
  const bound = costs[short].self + (pair[short].unlisted ?? Infinity) / wholes[short];
  const gap = costs[1 - short].self - bound;
  return { before, after, change: null, ...(gap > 0 && { atLeast: short === 0 ? gap : -gap }) };
}

/**
 * Lines move and scripts are renamed between two versions of a program, so a function goes by its
 * name, and by its file's name too only where one profile has that name in several files.
 */
function changesNamed(
  name: string,
  [first, second]: Pair<Listing>,
  wholes: Pair<number>,
): FunctionChange[] {
  const pair = [first.of(name), second.of(name)] as const;
  const files = pair.map(({ rows }) => [...new Set(rows.map(({ file }) => file))]);
  if (files.every(({ length }) => length === 0)) return [];
  if (files.every(({ length }) => length < 2)) return [{ name, ...changeOf(pair, wholes) }];
  return [...new Set(files.flat())].map((file) => {
    const [was, is] = pair.map((group) => ({
      ...group,
      rows: group.rows.filter((row) => row.file === file),
    }));
    return { name: `${name} (${file})`, bareName: name, ...changeOf([was, is], wholes) };
  });
}

function sizeOf({ change, atLeast }: FunctionChange): number {
  return Math.abs(change ?? atLeast ?? 0);
}

function costliest({ before, after }: FunctionChange): number {
  return Math.max(before?.self ?? 0, after?.self ?? 0);
}

/** Null unless both are profiles, in one unit or with totals to take shares of. */
export function functionChanges(before: Report, after: Report): FunctionChanges | null {
  const [first, second] = [listingOf(before), listingOf(after)];
  if (!first || !second) return null;
  const unit = first.unit === second.unit && first.unit !== "none" ? first.unit : "share";
  const [was, is] = unit === "share" ? [first.whole, second.whole] : [1, 1];
  if (was === null || is === null) return null;
  const functions = [...new Set([...first.names, ...second.names])]
    .flatMap((name) => changesNamed(name, [first, second], [was, is]))
    .sort((a, b) => sizeOf(b) - sizeOf(a) || costliest(b) - costliest(a));
  return { unit, functions };
}
