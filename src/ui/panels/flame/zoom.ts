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
export function useTimelineZoom(total: number): Zoom {
  const [times, setTimes] = useViewSetting("times");
  function rangeIn(text?: string): Range {
    const stretch = parseStretch(text);
    return stretch ? rangeOf(stretch[0] / total, (stretch[1] - stretch[0]) / total) : WHOLE;
  }
  return {
    range: rangeIn(times),
    move(change) {
      const [from, to] = change(rangeIn(useView.getState().times));
      setTimes(to - from >= 1 ? "" : formatStretch([from * total, to * total]));
    },
  };
}
