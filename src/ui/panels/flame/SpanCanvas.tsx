import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { selfTime } from "../../../analysis/call-tree";
import { formatPercent, plural } from "../../../report/format";
import type { Stretch } from "../../../session/view/view";
import { rangeOf, WHOLE } from "../../kit/range";
import { Toolbar } from "../../kit/Toolbar";
import { useSize } from "../../kit/useSize";
import { drawAxis, drawOutline, drawSpans, drawStretch, prepareCanvas, type Paint } from "./draw";
import styles from "./flame.module.css";
import { handleKey, KEY_HELP, useWheel, type Controls } from "./gestures";
import { Minimap } from "./Minimap";
import { AXIS_HEIGHT, boxOf, pickAt, sceneOf, timeAt, topOf, type Box, type Camera } from "./scene";
import { neighbour, type Pick, type Track } from "./track";
import { usePointers } from "./usePointers";
import type { Zoom } from "./zoom";

interface Props {
  label: string;
  tracks: Track[];
  /** The length of the time axis. */
  total: number;
  /** Rows are as high as lets them all fit, within these bounds. */
  rowHeights: readonly [least: number, most: number];
  /** A label to the left of each track. */
  gutter?: readonly { name: string; note: string }[];
  /** What stands above the tracks, on the same axis. */
  above?(times: Stretch, width: number): ReactNode;
  paint: Paint;
  zoom: Zoom;
  selected: Pick | null;
  /** By default the selected span. */
  outlined?: Box;
  onSelect(pick: Pick | null): void;
  /** Lets a drag choose a stretch of time. */
  brush?: { stretch: Stretch | null; onChange(stretch: Stretch | null): void };
}

function Tooltip({ track, row, paint }: { track: Track; row: number; paint: Paint }): ReactNode {
  const { frame, duration, calls } = track.spans;
  const facts = [
    paint.places?.[frame[row]],
    `total ${paint.formatAmount(duration[row])} (${formatPercent(duration[row] / track.whole)})`,
    `self ${paint.isPruned ? "at most " : ""}${paint.formatAmount(selfTime(track.spans, row))}`,
    calls[row] > 0 && plural(calls[row], "call"),
  ];
  return (
    <>
      <strong>{paint.names[frame[row]]}</strong> <span>{facts.filter(Boolean).join(" · ")}</span>
    </>
  );
}

/** Spans on a time axis, to zoom, pan and pick from. The flame graph and the timeline are both this. */
export function SpanCanvas(props: Props): ReactNode {
  const { label, tracks, total, rowHeights, gutter, paint, zoom, selected, onSelect, brush } =
    props;
  const { range, move } = zoom;
  const scroller = useRef<HTMLDivElement>(null);
  const column = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const { height } = useSize(scroller);
  const { width } = useSize(column);
  const scene = useMemo(
    () => sceneOf(tracks, total, rowHeights, height),
    [tracks, total, rowHeights, height],
  );
  const camera: Camera = { range, scrollTop, width, height };
  const timesAt = (from: number, to: number): Stretch => [
    timeAt(scene, camera, from),
    timeAt(scene, camera, to),
  ];

  const { hover, marking, handlers } = usePointers({
    width,
    move,
    onClick: ({ x, y }) => onSelect(pickAt(scene, camera, x, y)),
    onMark: brush && ((from, to) => brush.onChange(from < to ? timesAt(from, to) : null)),
  });
  const hovered = hover && pickAt(scene, camera, hover.x, hover.y);
  const outlined = props.outlined ?? (selected && boxOf(scene, selected));
  const stretch = marking ? timesAt(Math.min(...marking), Math.max(...marking)) : brush?.stretch;

  const controls: Controls = {
    move,
    step(direction) {
      const from = selected ?? {
        track: Math.max(
          0,
          tracks.findIndex(({ levels }) => levels.length > 0),
        ),
        row: 0,
      };
      const row = selected ? neighbour(tracks[from.track], from.row, direction) : 0;
      const across =
        row === from.row && selected && { parent: -1, child: 1, previous: 0, next: 0 }[direction];
      const next =
        across && tracks[from.track + across]?.levels.length
          ? { track: from.track + across, row: 0 }
          : { ...from, row };
      if (tracks[next.track].levels.length === 0) return;
      onSelect(next);
      const { start, duration } = boxOf(scene, next);
      if (start + duration < range[0] * total || start > range[1] * total)
        move(([a, b]) => rangeOf(start / total - (b - a) / 4, b - a));
    },
    fit: () => outlined && move(() => rangeOf(outlined.start / total, outlined.duration / total)),
    mark: () =>
      brush?.onChange(
        outlined ? [outlined.start, outlined.start + outlined.duration] : timesAt(0, width),
      ),
    clear() {
      if (outlined) onSelect(null);
      else if (stretch) brush?.onChange(null);
      return Boolean(outlined || stretch);
    },
  };
  useWheel(canvas, move);

  const outlinedTop = outlined ? topOf(scene, outlined) : null;
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || outlinedTop === null) return;
    const lowest = outlinedTop + scene.rowHeight - element.clientHeight;
    element.scrollTop = Math.max(lowest, Math.min(element.scrollTop, outlinedTop - AXIS_HEIGHT));
  }, [outlinedTop, scene.rowHeight]);

  useLayoutEffect(() => {
    if (!canvas.current || width === 0) return;
    const context = prepareCanvas(canvas.current, width, height);
    drawSpans(context, scene, camera, paint);
    if (stretch) drawStretch(context, scene, camera, stretch, paint.theme);
    if (hovered) drawOutline(context, scene, camera, boxOf(scene, hovered), paint.theme.muted);
    if (outlined)
      drawOutline(context, scene, camera, outlined, paint.theme.dark ? "#fff" : paint.theme.text);
    drawAxis(context, scene, camera, paint);
  });

  const zoomControls = range[1] - range[0] < 1 && (
    <>
      <Minimap scene={scene} paint={paint} range={range} onRange={(next) => move(() => next)} />
      <button type="button" onClick={() => move(() => WHOLE)}>
        Reset zoom
      </button>
    </>
  );
  const spans = (
    <div className={styles.spans}>
      <div
        ref={scroller}
        className={styles.scroller}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
      >
        {gutter && (
          <ol className={styles.gutter} style={{ height: scene.height }}>
            {gutter.map(({ name, note }, track) => (
              <li
                key={track}
                title={`${name}, ${note}`}
                style={{
                  top: scene.tops[track],
                  height: (scene.tops[track + 1] ?? scene.height) - scene.tops[track],
                }}
              >
                <span>{name}</span> <small>{note}</small>
              </li>
            ))}
          </ol>
        )}
        <div
          ref={column}
          className={styles.column}
          style={{ height: Math.max(height, scene.height) }}
        >
          <canvas
            ref={canvas}
            style={{ width, height }}
            tabIndex={0}
            role="application"
            aria-label={`${label}. ${KEY_HELP}${brush ? " R makes it the range." : ""}`}
            onKeyDown={(event) => handleKey(event, controls)}
            onDoubleClick={controls.fit}
            {...handlers}
          />
        </div>
      </div>
      {zoomControls &&
        (gutter ? (
          <Toolbar>{zoomControls}</Toolbar>
        ) : (
          <div className={styles.zoomed}>{zoomControls}</div>
        ))}
      {hovered && (
        <div
          className={styles.tooltip}
          style={{
            top: hover.clientY + 18,
            ...(hover.x < width / 2
              ? { left: hover.clientX + 10 }
              : { right: innerWidth - hover.clientX + 10 }),
          }}
        >
          <Tooltip track={tracks[hovered.track]} row={hovered.row} paint={paint} />
        </div>
      )}
    </div>
  );
  return (
    <>
      {width > 0 && props.above?.(timesAt(0, width), width)}
      {spans}
    </>
  );
}
