/** One side's call tree, with its frames known by name alone, since lines move between versions. */
import { allRows, layOut, mergeStacks, subtreeEnd } from "../../analysis/call-tree";
import { listingOf, plainName } from "../../analysis/compare/listing";
import { busyTime } from "../../analysis/timeline";
import { withoutPrivateText } from "../../domains/profiles/privacy";
import type { Frame, KeptStacks, Report, Spans } from "../../report/schema";
import { digest, keysOfFrames } from "../view/selection";

export interface Stacks {
  frames: Frame[];
  tree: Spans;
  /** By row: the key by which its stack is selected, and found on another side. */
  keys: string[];
  rowOf: ReadonlyMap<string, number>;
  /** What shares are of. */
  whole: number;
  /** A link had no room for all of them. */
  isCut?: true;
  /** Whether a stack that has no row is known never to have run. It ends in a call from `caller` to `name`. */
  neverRan(key: string, name: string, caller?: string): boolean;
}

export function byNameAlone({ name }: Frame): Frame {
  return { name: withoutPrivateText(plainName(name)) };
}

function keyed(frames: Frame[], tree: Spans): Omit<Stacks, "whole" | "neverRan"> {
  const frameKeys = keysOfFrames(frames);
  const callers = [""];
  const keys = tree.depth.map(
    (depth, row) => (callers[depth + 1] = digest(callers[depth] + frameKeys[tree.frame[row]])),
  );
  return { frames, tree, keys, rowOf: new Map(keys.map((key, row) => [key, row])) };
}

function fromLink({ names, tree, gaps, whole, absent, isCut }: KeptStacks): Stacks {
  const next = [0];
  const start = tree.depth.map((depth, row) => {
    const at = (next[depth + 1] = next[depth] + (gaps[row] ?? 0));
    next[depth] = at + tree.duration[row];
    return at;
  });
  const frames = names.map((name) => ({ name }));
  const known = new Set(absent);
  return { ...keyed(frames, { ...tree, start }), whole, isCut, neverRan: (key) => known.has(key) };
}

function fromTree(report: Report, root: string): Stacks {
  const { tree, pruned, estimated } = report;
  const frames = report.frames.map(byNameAlone);
  const numbers = new Map(frames.map(({ name }, at) => [name, at]));
  const named = { ...tree, frame: tree.frame.map((at) => numbers.get(frames[at].name) ?? at) };
  const from = tree.frame.findIndex(
    (at, row) => tree.depth[row] === 0 && report.frames[at].name === root,
  );
  const ofRoot = from < 0 ? [] : [{ tree: named, from, to: subtreeEnd(tree, from) }];
  const merged = mergeStacks(root ? ofRoot : [allRows(named)]);

  const isPruned = pruned.narrowestFrame !== undefined;
  const listing = listingOf(report);
  const ran = new Set(estimated && listing?.names.map(withoutPrivateText));
  const edges =
    listing?.edges && new Set(listing.edges.map((ends) => ends.map(withoutPrivateText).join("\n")));
  // An estimate leaves out thin stacks, so only the profile's lists can show that one never ran.
  const isUnlisted: Stacks["neverRan"] = (_, name, caller) =>
    edges && caller !== undefined
      ? !edges.has(`${caller}\n${name}`)
      : !ran.has(name) && listing?.of(name).unlisted === undefined;
  return {
    ...keyed(frames, layOut(merged)),
    whole: (isPruned && listing?.total) || busyTime(merged),
    isCut: isPruned ? pruned.shortLink : undefined,
    neverRan: estimated ? isUnlisted : () => !isPruned,
  };
}

const known = new WeakMap<Report, Map<string, Stacks>>();

/** Those under `root`, or with "" all. A link has the ones that its sender saw. */
export function stacksOf(report: Report, root: string): Stacks {
  const byRoot = known.get(report) ?? new Map<string, Stacks>();
  const kept = report.compared?.stacks;
  const stacks =
    byRoot.get(root) ?? (kept?.root === root ? fromLink(kept) : fromTree(report, root));
  known.set(report, byRoot.set(root, stacks));
  return stacks;
}

/** For each row of `drawn`, what its stack took in `other`: 0 if it never ran, and null if unknown. */
export function costsIn(other: Stacks, { frames, tree, keys }: Stacks): (number | null)[] {
  const isAbsent = [false];
  const path: string[] = [];
  return keys.map((key, row) => {
    const [found, depth] = [other.rowOf.get(key), tree.depth[row]];
    path[depth] = frames[tree.frame[row]].name;
    isAbsent[depth + 1] =
      found === undefined && (isAbsent[depth] || other.neverRan(key, path[depth], path[depth - 1]));
    if (found !== undefined) return other.tree.duration[found];
    return isAbsent[depth + 1] ? 0 : null;
  });
}
