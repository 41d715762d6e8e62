/** The one thing that is selected, under a name that is the same in a Report and in its links. */
import type { TreeColumns } from "../../analysis/call-tree";
import { withoutOuterFolders, withoutPrivateText } from "../../domains/profiles/privacy";
import type { Frame } from "../../report/schema";

export type Selection =
  /** A function, wherever it is called from. */
  | { kind: "function"; key: string }
  /** A path of frames in the flame graph. */
  | { kind: "stack"; key: string }
  /** One call on the timeline. */
  | { kind: "span"; key: string; depth: number; start: number }
  /** A line of the user's. `file` is a digest, and `key` that of the function that holds it. */
  | { kind: "line"; key: string; file: string; line: number }
  /** A point of the scaling chart. */
  | { kind: "run"; key: string; workers: number };

/** Names can be long and paths deep, so the address holds a digest: two 32-bit FNV-style hashes. */
export function digest(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(at) ^ (low >>> 15), 0x85ebca6b);
  }
  return ((high >>> 12) * 2 ** 32 + (low >>> 0)).toString(36);
}

/** As a link holds it, without a home folder. The whole path counts: every package has an `__init__.py`. */
export function keyOfFrame({ name, file = "", line }: Frame): string {
  const path = withoutOuterFolders(withoutPrivateText(file));
  return digest([withoutPrivateText(name), path, line || ""].join("\n"));
}

const knownKeys = new WeakMap<readonly Frame[], string[]>();

export function keysOfFrames(frames: readonly Frame[]): string[] {
  const keys = knownKeys.get(frames) ?? frames.map(keyOfFrame);
  knownKeys.set(frames, keys);
  return keys;
}

/** Lanes that share a name are told apart by their order. */
export function keysOfLanes(lanes: readonly { name: string }[]): string[] {
  const seen = new Map<string, number>();
  return lanes.map(({ name }) => {
    const shared = withoutPrivateText(name);
    const earlier = seen.get(shared) ?? 0;
    seen.set(shared, earlier + 1);
    return digest(`${shared}\n${earlier}`);
  });
}

/** The rows from a root down to `row`. */
export function pathTo({ depth }: TreeColumns, row: number): number[] {
  const path = [row];
  for (let above = row; depth[path[0]] > 0; above--)
    if (depth[above] < depth[path[0]]) path.unshift(above);
  return path;
}

export function keyOfStack(tree: TreeColumns, frames: readonly Frame[], row: number): string {
  return pathTo(tree, row).reduce(
    (key, at) => digest(key + keyOfFrame(frames[tree.frame[at]])),
    "",
  );
}

/** -1 if the tree has no such stack. */
export function rowOfStack(tree: TreeColumns, frames: readonly Frame[], key: string): number {
  const frameKeys = keysOfFrames(frames);
  const callers = [""];
  for (let row = 0; row < tree.frame.length; row++) {
    const depth = tree.depth[row];
    callers[depth + 1] = digest(callers[depth] + frameKeys[tree.frame[row]]);
    if (callers[depth + 1] === key) return row;
  }
  return -1;
}

export function formatSelection(selection: Selection | null): string {
  if (!selection) return "";
  const { kind, key } = selection;
  if (kind === "span") return [kind, key, selection.depth, selection.start.toFixed(9)].join("_");
  if (kind === "line") return [kind, key, selection.file, selection.line].join("_");
  return [kind, key, ...(kind === "run" ? [selection.workers] : [])].join("_");
}

export function parseSelection(text = ""): Selection | null {
  const [kind, key, first, second] = text.split("_");
  if (!key) return null;
  if (kind === "function" || kind === "stack") return { kind, key };
  if (kind === "line") return { kind, key, file: first, line: Number(second) };
  if (kind === "run") return { kind, key, workers: Number(first) };
  return kind === "span" ? { kind, key, depth: Number(first), start: Number(second) } : null;
}
