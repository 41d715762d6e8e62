/** A link is pruned, but keeps what was on the screen. These are the parts that pruning would lose. */
import { heaviestRows, pickRows, withUsedFrames } from "../../analysis/call-tree";
import { largest } from "../../analysis/statistics";
import {
  endTime,
  labelOf,
  outlineSpans,
  SHORT_SPANS,
  spanCount,
  type Detail,
} from "../../analysis/timeline";
import { roundToDigits } from "../../report/format";
import type { Flame, FullTrace, Report, Selected } from "../../report/schema";
import { selectedIn } from "../view/figures";
import { flameOf } from "../view/flame";
import { functionsOf, keyOfTable, rowsInView } from "../view/functions";
import { keysOfLanes, parseSelection, pathTo, rowOfStack } from "../view/selection";
import { traceOf, type Source } from "../view/source";
import { parseStretch, type View } from "../view/view";

/** More than a screen can tell apart. */
const MOST_FLAME_ROWS = 1500;
const MOST_SPANS = 10_000;
const SPANS_ACROSS = 2000;
const MOST_FUNCTIONS = 30;

/** The `most` rows that matter: the selected stack, and then those that are widest on the screen. */
export function cutFlame(flame: Flame, view: View, most: number): Flame {
  const [from, to] = parseStretch(view.part) ?? [0, 1];
  const scale = largest(flame.tracks.map(({ total }) => total));
  const selection = parseSelection(view.select);
  const used = new Map<number, number>();
  let { isCut } = flame;
  const tracks = flame.tracks.map((track) => {
    const weights = track.duration.map((width, row) => {
      const isSeen = track.start[row] < to * scale && track.start[row] + width > from * scale;
      return isSeen ? width / (to - from) : width;
    });
    const selected =
      selection?.kind === "stack" ? rowOfStack(track, flame.frames, selection.key) : -1;
    if (selected >= 0) for (const row of pathTo(track, selected)) weights[row] = Infinity;
    const rows = heaviestRows(track, weights, Math.ceil(most / flame.tracks.length));
    if (rows.length < weights.length) isCut = true;
    const kept = pickRows(track, rows);
    for (const frame of kept.frame) used.set(frame, used.get(frame) ?? used.size);
    return {
      ...track,
      ...kept,
      frame: kept.frame.map((frame) => used.get(frame) ?? 0),
      duration: kept.duration.map((width) => roundToDigits(width, 5)),
      start: rows.map((row) => track.start[row]),
    };
  });
  return { ...flame, isCut, tracks, frames: [...used.keys()].map((frame) => flame.frames[frame]) };
}

/** The Report's lanes, drawn again from the whole trace with detail where the sender was looking. */
function lanesInView(
  report: Report,
  { frames, lanes }: FullTrace,
  view: View,
  selected: Selected | null,
): Report {
  const selection = parseSelection(view.select);
  const span = selection?.kind === "span" && selected ? selection : null;
  const [from, to] = parseStretch(view.times) ?? [0, endTime(lanes)];
  const [keys, shown] = [keysOfLanes(lanes), new Set(report.lanes.map(({ name }) => name))];
  const chosen = lanes.filter(({ name }, at) => shown.has(name) || keys[at] === span?.key);
  const marked: Detail[] =
    span && selected
      ? [{ from: span.start, to: span.start + selected.total, resolution: selected.total }]
      : [];

  const coarsest = report.pruned.resolution || endTime(lanes) / SPANS_ACROSS;
  for (let factor = 1; ; factor *= 2) {
    const resolution = 2 * coarsest * factor;
    const details = [...marked, { from, to, resolution: (factor * (to - from)) / SPANS_ACROSS }];
    const outlines = chosen.map((lane) => ({
      ...labelOf(lane),
      ...outlineSpans(lane, resolution, frames.length, details),
    }));
    if (spanCount(outlines) > MOST_SPANS && factor < 1024) continue;
    // The lanes' frames follow the Report's own, which its tree points into.
    const used = [...new Set(outlines.flatMap(({ frame }) => frame))];
    const numbers = new Map(used.map((frame, at) => [frame, report.frames.length + at]));
    return withUsedFrames({
      ...report,
      frames: [...report.frames, ...used.map((frame) => frames[frame] ?? SHORT_SPANS)],
      lanes: outlines.map((lane) => ({
        ...lane,
        frame: lane.frame.map((frame) => numbers.get(frame) ?? 0),
      })),
      pruned: { ...report.pruned, resolution },
    });
  }
}

function tableInView(source: Source, view: View): NonNullable<Report["onScreen"]>["functions"] {
  const key = keyOfTable(view);
  const kept = source.results.onScreen?.functions;
  if (kept?.key === key) return kept;
  const functions = functionsOf(source, view);
  if (functions.isRough || functions.rows.length === 0) return undefined;
  const rows = rowsInView(functions, view);
  return { key, whole: functions.whole, count: rows.length, rows: rows.slice(0, MOST_FUNCTIONS) };
}

/** The Report with what `view` shows of it, worked out from all the detail that there is. */
export function withScreen(source: Source & { results: Report }, view: View): Report {
  const { results: report, fullTrace } = source;
  const selected = selectedIn(source, view);
  const isSpan = view.select?.startsWith("span");
  const hasFlame = traceOf(source).tree.frame.length > 0;
  const isParticular = view.range || view.part || view.select?.startsWith("stack");
  const functions = view.main === "functions" || !hasFlame ? tableInView(source, view) : undefined;
  const onScreen = {
    ...(selected && { selected }),
    ...(hasFlame &&
      isParticular && { flame: cutFlame(flameOf(source, view), view, MOST_FLAME_ROWS) }),
    ...(functions && { functions }),
  };
  return {
    ...(fullTrace && (view.times || isSpan)
      ? lanesInView(report, fullTrace, view, selected)
      : report),
    onScreen: Object.keys(onScreen).length > 0 ? onScreen : undefined,
  };
}
