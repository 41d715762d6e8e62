/** What the flame graph shows: one pass of a variant, two on one scale, or a range of the timeline. */
import { collapseLibraries } from "../../analysis/call-graph";
import { layOut, pickRows, subtreeEnd } from "../../analysis/call-tree";
import { isMarker, librariesOf } from "../../analysis/library";
import { largest } from "../../analysis/statistics";
import { busyTime, treeBetween, treeBetweenInSteps } from "../../analysis/timeline";
import { formatSeconds } from "../../report/format";
import type { CallTree, Flame, Frame, Variant } from "../../report/schema";
import { digest } from "./selection";
import { traceOf, type Source } from "./source";
import { parseStretch, type View } from "./view";

export interface Root {
  name: string;
  row: number;
  variant?: Variant;
  isYours: boolean;
}

/** What the flame graph can be switched between, the user's own first. None for a profile. */
export function rootsOf({ results, study }: Source): Root[] {
  const { tree, frames, variants, onePass } = results;
  if (!onePass && variants.length === 0) return [];
  const roots = tree.depth.flatMap((depth, row): Root[] => {
    if (depth > 0) return [];
    const { name } = frames[tree.frame[row]];
    const variant = variants.find(({ label }) => label === name);
    const isYours = study.aboutVariant(variant?.id ?? name, results) === "yours";
    return [{ name, row, variant, isYours }];
  });
  const place = ({ variant }: Root): number => (variant ? variants.indexOf(variant) : Infinity);
  return roots.toSorted((a, b) => Number(b.isYours) - Number(a.isYours) || place(a) - place(b));
}

export function chosenRoot(roots: readonly Root[], view: View): Root | undefined {
  return roots.find(({ name }) => name === view.variant) ?? roots[0];
}

function treeOfRoot(tree: CallTree, { row }: Root, factor = 1): CallTree {
  const rows = Array.from({ length: subtreeEnd(tree, row) - row }, (_, step) => row + step);
  const picked = pickRows(tree, rows);
  return { ...picked, duration: picked.duration.map((seconds) => seconds * factor) };
}

/** Several panels and the link ask for the same range, which may hold a million spans. */
const lastRanges = new WeakMap<object, { range?: string; tree: CallTree }>();

/** Adds a range up ahead of `treeInView`, without holding the page up. */
export async function prepareRange(source: Source, range: string): Promise<void> {
  const { lanes } = traceOf(source);
  const stretch = parseStretch(range);
  if (stretch) lastRanges.set(lanes, { range, tree: await treeBetweenInSteps(lanes, ...stretch) });
}

/** Every call in view, with the insides of libraries. */
export function treeInView(source: Source, view: View): CallTree {
  const { tree, lanes } = traceOf(source);
  const range = parseStretch(view.range);
  if (range) {
    const last = lastRanges.get(lanes);
    const inRange = last && last.range === view.range ? last.tree : treeBetween(lanes, ...range);
    lastRanges.set(lanes, { range: view.range, tree: inRange });
    return inRange;
  }
  const root = chosenRoot(rootsOf(source), view);
  return root ? treeOfRoot(tree, root) : tree;
}

/** Whether frames of the tree in view were left out, so that a total may be low and a self time high. */
export function isPruned({ results: { pruned }, fullTrace }: Source, view: View): boolean {
  if (fullTrace) return false;
  return Boolean(view.range ? pruned.resolution || pruned.shortLink : pruned.narrowestFrame);
}

const knownLibraries = new WeakMap<readonly Frame[], boolean[]>();

export function libraryFrames(frames: readonly Frame[]): boolean[] {
  const known =
    knownLibraries.get(frames) ??
    librariesOf(frames).map((library, at) => library !== null && !isMarker(frames[at]));
  knownLibraries.set(frames, known);
  return known;
}

/** There must be both kinds of frame, or collapsing would hide nothing or everything. */
export function canCollapse(source: Source): boolean {
  const { frames, tree } = traceOf(source);
  const inLibrary = libraryFrames(frames);
  return [true, false].every((kind) => tree.frame.some((frame) => inLibrary[frame] === kind));
}

/** Two variants on one scale. One that ran on less of the input is stretched to the other's share. */
function pairOf({ results }: Source, pair: readonly Root[]): [string, CallTree][] {
  const sizes = pair.map(({ variant }) => variant?.slice?.size ?? 0);
  const factors = sizes.map((size) => (sizes.includes(0) ? 1 : largest(sizes) / size));
  return pair.map((root, side) => {
    const tree = treeOfRoot(results.tree, root, factors[side]);
    const { workers = 1 } = root.variant ?? {};
    const parts = [
      `${side === 0 ? "Before" : "After"}: ${root.name}`,
      formatSeconds(busyTime(tree)) + (workers > 1 ? ` over ${workers} workers` : ""),
      factors[side] !== 1 && "extrapolated to as much input",
    ];
    return [parts.filter(Boolean).join(" · "), tree];
  });
}

/** The two roots that are set one above the other, if any are. */
export function pairInView(source: Source, view: View): [before: Root, after: Root] | null {
  const roots = view.range || !source.results.onePass ? [] : rootsOf(source);
  const [before, after] =
    source.study.opensOnPair && !view.variant
      ? roots
      : [roots.find(({ name }) => name === view.before), chosenRoot(roots, view)];
  return before && after && before !== after ? [before, after] : null;
}

function treesOf(source: Source, view: View): [title: string, tree: CallTree][] {
  const pair = pairInView(source, view);
  return pair ? pairOf(source, pair) : [["", treeInView(source, view)]];
}

export function keyOfFlame({ variant, before, range, libraries }: View): string {
  return digest([variant, before, range, libraries].join("\n"));
}

export function flameOf(source: Source, view: View): Flame {
  const key = keyOfFlame(view);
  const kept = source.results.onScreen?.flame;
  if (kept?.key === key) return kept;
  const { frames } = traceOf(source);
  const inLibrary = libraryFrames(frames);
  const isCollapsed = view.libraries !== "shown" && canCollapse(source);
  const tracks = treesOf(source, view).map(([name, tree]) => ({
    name,
    total: busyTime(tree),
    ...layOut(isCollapsed ? collapseLibraries(tree, (frame) => inLibrary[frame]) : tree),
  }));
  return { key, frames, tracks };
}
