import { placeOf } from "../../../analysis/library";
import { emptySpans } from "../../../analysis/timeline";
import type { Flame, Frame } from "../../../report/schema";
import { linesOf, type Place } from "../../../session/view/lines";
import type { Source } from "../../../session/view/source";
import { toTrack, type Track } from "./track";

const MOST_LINES = 100;
/** Deeper stacks say enough by themselves, and need the room. */
const MOST_LEVELS = 4;

export interface LineTrack {
  track: Track;
  /** By row. They are numbered on from the flame graph's own frames. */
  frames: (Frame & Place)[];
}

/** A flat script is one frame, so its lines get a row of their own under it, on the same scale. */
export function lineTrackOf(source: Source, { frames, tracks: [stacks] }: Flame): LineTrack | null {
  const lines = linesOf(source);
  const rows = lines.rows.slice(0, MOST_LINES);
  if (rows.length === 0 || stacks.depth.some((depth) => depth >= MOST_LEVELS)) return null;
  const spans = emptySpans();
  let start = 0;
  for (const [at, { seconds }] of rows.entries()) {
    spans.frame.push(frames.length + at);
    spans.depth.push(0);
    spans.start.push(start);
    spans.duration.push(seconds);
    spans.calls.push(0);
    start += seconds;
  }
  return {
    track: toTrack("Your lines, the slowest first", spans, lines.whole),
    frames: rows.map(({ file, line }) => ({ name: placeOf({ name: "", file, line }), file, line })),
  };
}
