import { useMemo, type ReactNode } from "react";
import { edgesOf } from "../../../analysis/call-graph";
import { labelOf } from "../../../analysis/library";
import type { CallTree, Frame } from "../../../report/schema";
import { useView, useViewSetting } from "../../state/view";
import { CallGraph } from "./CallGraph";
import type { Paint } from "./draw";
import type { Scene } from "./scene";
import { parsePick } from "./SpanCanvas";

interface Props {
  tree: CallTree;
  frames: readonly Frame[];
  scene: Scene;
  paint: Paint;
}

/** The callers and callees, over all stacks, of the selected frame or of a function chosen by name. */
export function Neighbours({ tree, frames, scene, paint }: Props): ReactNode {
  const [selection] = useViewSetting("frame");
  const [chosen] = useViewSetting("callers");
  const pick = parsePick(selection, scene);
  const focus = pick ? scene.tracks[pick.track].spans.frame[pick.row] : Number(chosen || NaN);
  const edges = useMemo(
    () => (focus in frames ? edgesOf(tree, focus) : null),
    [tree, frames, focus],
  );
  return (
    edges && (
      <CallGraph
        focus={focus}
        edges={edges}
        nameOf={(frame) => labelOf(frames[frame])}
        formatAmount={paint.formatAmount}
        onFocus={(frame) => useView.setState({ frame: "", callers: String(frame) })}
      />
    )
  );
}
