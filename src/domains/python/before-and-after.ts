/** The call trees of a program and of its patched version, as two roots of one tree. */
import { keepWidest, roundTime, withUsedFrames } from "../../analysis/call-tree";
import { busyTime } from "../../analysis/timeline";
import type { CallTree, Frame, Trace } from "../../report/schema";
import { ORIGINAL, PATCHED } from "./attempts";

const MOST_PATCHED_ROWS = 300;

export function beforeAndAfter<Whole extends Trace>(original: Whole, patched?: Trace): Whole {
  const frames = [...original.frames];
  // An edit moves a function's lines, and it is still the same function.
  const keyOf = ({ name, file }: Frame): string => `${name}\n${file}`;
  const known = new Map(frames.map((frame, at) => [keyOf(frame), at]));
  const rooted = (name: string, tree: CallTree): CallTree => ({
    frame: [frames.push({ name }) - 1, ...tree.frame],
    depth: [0, ...tree.depth.map((depth) => depth + 1)],
    duration: [roundTime(busyTime(tree)), ...tree.duration],
    calls: [1, ...tree.calls],
  });

  const trees = [rooted(ORIGINAL, original.tree)];
  if (patched) {
    const numbers = patched.frames.map(
      (frame) => known.get(keyOf(frame)) ?? frames.push(frame) - 1,
    );
    const whole = { ...patched.tree, frame: patched.tree.frame.map((frame) => numbers[frame]) };
    trees.push(keepWidest(rooted(PATCHED, whole), MOST_PATCHED_ROWS).tree);
  }
  const column = (name: keyof CallTree): number[] => trees.flatMap((tree) => tree[name]);
  const tree = {
    frame: column("frame"),
    depth: column("depth"),
    duration: column("duration"),
    calls: column("calls"),
  };
  return withUsedFrames({ ...original, frames, tree, onePass: true });
}
