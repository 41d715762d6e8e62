import { useMemo } from "react";
import { collapseLibraries } from "../../../analysis/call-graph";
import { isMarker, librariesOf } from "../../../analysis/library";
import type { CallTree, Frame } from "../../../report/schema";
import { useViewChoice } from "../../state/view";

interface Collapsed {
  tree: CallTree;
  canCollapse: boolean;
  collapsed: boolean;
  setCollapsed(collapsed: boolean): void;
}

/** The tree without the insides of libraries, but for the frames that a search found. */
export function useCollapsed(
  whole: CallTree,
  frames: readonly Frame[],
  matches: ReadonlySet<number> | null,
): Collapsed {
  const [choice, setChoice] = useViewChoice("libraries", ["collapsed", "shown"]);
  const inLibrary = useMemo(
    () => librariesOf(frames).map((library, at) => library !== null && !isMarker(frames[at])),
    [frames],
  );
  const canCollapse = useMemo(
    () => [true, false].every((kind) => whole.frame.some((frame) => inLibrary[frame] === kind)),
    [whole, inLibrary],
  );
  const collapsed = canCollapse && choice === "collapsed";
  const tree = useMemo(
    () =>
      collapsed
        ? collapseLibraries(whole, (frame) => inLibrary[frame] && !matches?.has(frame))
        : whole,
    [collapsed, whole, inLibrary, matches],
  );
  return {
    tree,
    canCollapse,
    collapsed,
    setCollapsed: (next) => setChoice(next ? "collapsed" : "shown"),
  };
}
