import { formatStretch, parseStretch } from "../../../session/view/view";
import { formatRange, parseRange, rangeOf, WHOLE, type Range } from "../../kit/range";
import { useView, useViewSetting } from "../../state/view";

export interface Zoom {
  range: Range;
  /** It starts from the store's value, since several wheel events can come between two renders. */
  move(change: (range: Range) => Range): void;
}

export function useFlameZoom(): Zoom {
  const [part, setPart] = useViewSetting("part");
  return {
    range: parseRange(part),
    move: (change) => setPart(formatRange(change(parseRange(useView.getState().part ?? "")))),
  };
}

/** Kept in seconds, since a timeline grows during a run and may end a little sooner in a link. */
function timelineRange(times: string | undefined, total: number): Range {
  const stretch = parseStretch(times);
  return stretch ? rangeOf(stretch[0] / total, (stretch[1] - stretch[0]) / total) : WHOLE;
}

export function moveTimeline(total: number, change: (range: Range) => Range): void {
  const [from, to] = change(timelineRange(useView.getState().times, total));
  useView.setState({ times: to - from >= 1 ? "" : formatStretch([from * total, to * total]) });
}

export function useTimelineZoom(total: number): Zoom {
  const [times] = useViewSetting("times");
  return { range: timelineRange(times, total), move: (change) => moveTimeline(total, change) };
}
