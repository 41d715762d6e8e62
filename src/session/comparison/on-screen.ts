/** A link to a comparison is pruned on all sides together, so that what it shows has every side's figure. */
import { heaviestRows, pickRows, roundTime } from "../../analysis/call-tree";
import { functionChanges } from "../../analysis/compare/functions";
import { listingOf } from "../../analysis/compare/listing";
import { plural } from "../../report/format";
import type { KeptStacks, Report } from "../../report/schema";
import type { Study } from "../../studies/study";
import { matcher } from "../view/functions";
import { parseSelection, pathTo } from "../view/selection";
import { parseStretch, type View } from "../view/view";
import { changesInView, selectedChange } from "./changes";
import { differentialOf } from "./differential";
import { pairOf } from "./sides";
import { costsIn, stacksOf, type Stacks } from "./stacks";

/** How much more a frame counts if the search finds it. */
const FOUND_WEIGHT = 20;

/** The selected function, then the table as it is on the screen, then the largest of the rest. */
export function namesOnScreen(given: readonly Report[], view: View): string[] {
  const changes = functionChanges(...pairOf(given, view));
  if (!changes) return [];
  const rows = [
    selectedChange(changes, view) ?? [],
    changesInView(changes, view),
    changes.functions,
  ];
  return [...new Set(rows.flat().map(({ name, bareName }) => bareName ?? name))];
}

export function withFunctions(report: Report, names: readonly string[]): Report {
  const listing = listingOf(report);
  const functions = listing && names.length > 0 ? names.map(listing.of) : undefined;
  return { ...report, onScreen: undefined, compared: { ...report.compared, functions } };
}

/** The selected stack, and the `most` that are widest on the screen. */
function rowsOnScreen(drawn: Stacks, view: View, most: number): number[] {
  const { frames, tree, rowOf, whole } = drawn;
  const [from, to] = parseStretch(view.part) ?? [0, 1];
  const matches = matcher(view.search);
  const weights = tree.duration.map((width, row) => {
    const isSeen = tree.start[row] < to * whole && tree.start[row] + width > from * whole;
    const isFound = matches?.(frames[tree.frame[row]]);
    return (isSeen ? width / (to - from) : width) * (isFound ? FOUND_WEIGHT : 1);
  });
  // No row may weigh more than its caller. Backwards, each depth holds the most of its rows so far.
  const below: number[] = [];
  for (let row = weights.length - 1; row >= 0; row--) {
    const depth = tree.depth[row];
    weights[row] = Math.max(weights[row], below[depth + 1] ?? 0);
    below[depth] = Math.max(weights[row], below[depth] ?? 0);
    below[depth + 1] = 0;
  }
  const selected = rowOf.get(parseSelection(view.select)?.key ?? "");
  const path = selected === undefined ? [] : pathTo(tree, selected);
  return [...heaviestRows(tree, weights, most), ...path];
}

function keep(stacks: Stacks, wanted: ReadonlySet<string>): Omit<KeptStacks, "root" | "absent"> {
  const { frames, keys, whole } = stacks;
  const rows = keys.flatMap((key, row) => (wanted.has(key) ? [row] : []));
  const tree = pickRows(stacks.tree, rows);
  const used = [...new Set(tree.frame)];
  const numbers = new Map(used.map((frame, at) => [frame, at]));
  const next = [0];
  const gaps = rows.map((row, at) => {
    const [depth, start] = [tree.depth[at], stacks.tree.start[row]];
    const gap = Math.max(0, roundTime(start - next[depth]));
    [next[depth], next[depth + 1]] = [start + tree.duration[at], start];
    return gap;
  });
  return {
    names: used.map((frame) => frames[frame].name),
    tree: { ...tree, frame: tree.frame.map((frame) => numbers.get(frame) ?? 0) },
    gaps,
    whole,
  };
}

/** For each side, the same stacks: those on the screen, and a few for when the widths are switched. */
export function stacksOnScreen(
  given: readonly Report[],
  study: Study,
  view: View,
  most: number,
): (KeptStacks | undefined)[] {
  const pair = pairOf(given, view);
  const differential = differentialOf(pair, study, view);
  if (!differential) return [];
  const { root, drawn } = differential;
  const chosen = pair.map((report) => {
    const stacks = stacksOf(report, root);
    const share = stacks === drawn ? most : Math.ceil(most / 4);
    return { stacks, rows: rowsOnScreen(stacks, view, share) };
  });
  const wanted = new Set(chosen.flatMap(({ stacks, rows }) => rows.map((row) => stacks.keys[row])));
  return given.map((report) => {
    const own = stacksOf(report, root);
    if (own.whole === 0) return undefined;
    const absent = chosen.flatMap(({ stacks, rows }) => {
      const costs = costsIn(own, stacks);
      // Whatever is called from an absent stack is absent too.
      const isTopmost = (row: number): boolean =>
        pathTo(stacks.tree, row).find(
          (above) => !own.rowOf.has(stacks.keys[above]) && costs[above] === 0,
        ) === row;
      return rows
        .filter((row) => costs[row] === 0 && isTopmost(row))
        .map((row) => stacks.keys[row]);
    });
    const kept = keep(own, wanted);
    const isCut = own.isCut || kept.gaps.length < own.keys.length;
    return { root, ...kept, absent: [...new Set(absent)], ...(isCut && { isCut }) };
  });
}

/** What a link to a comparison had no room for. Its sender and its recipient are told the same. */
export function omissionsOfComparison(given: readonly Report[]): string[] {
  const listed = given.flatMap((report) => {
    const { names, isAbridged } = listingOf(report) ?? {};
    return names && isAbridged && (report.compared || report.pruned.shortLink)
      ? [names.length]
      : [];
  });
  const isPruned = given.some(({ compared, pruned }) =>
    compared?.stacks
      ? compared.stacks.isCut
      : pruned.shortLink && pruned.narrowestFrame !== undefined,
  );
  return [
    listed.length > 0 &&
      `It lists only ${plural(Math.min(...listed), "function")}. The changes of the others are unknown.`,
    isPruned && "Narrow frames are left out of the flame graph.",
  ].filter((omission) => omission !== false);
}
