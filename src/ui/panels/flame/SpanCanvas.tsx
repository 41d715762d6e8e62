import { useLayoutEffect, useRef, useState, type PointerEvent, type ReactNode } from "react";
import { formatPercent, plural } from "../../../report/format";
import { formatRange, panned, parseRange, rangeOf } from "../../kit/range";
import { useWidth } from "../../kit/useWidth";
import { useView, useViewSetting } from "../../state/view";
import { drawAxis, drawOutline, drawSpans, prepareCanvas, type Paint } from "./draw";
import styles from "./flame.module.css";
import { handleKey, KEY_HELP, useWheel, type Controls } from "./gestures";
import { Minimap } from "./Minimap";
import { AXIS_HEIGHT, extentOf, pickAt, topOf, type Camera, type Scene } from "./scene";
import { neighbour, selfTime, type Pick } from "./track";

const MAX_HEIGHT = 460;

interface Props {
  label: string;
  scene: Scene;
  paint: Paint;
  /** The view settings that hold the zoom and the selection. */
  settings: { zoom: string; selection: string };
  withMinimap?: boolean;
}

export function parsePick(text: string, { tracks }: Scene): Pick | null {
  const [track, row] = text.split("_").map(Number);
  return tracks[track]?.spans.frame[row] === undefined ? null : { track, row };
}

export function formatPick(pick: Pick | null): string {
  return pick ? `${pick.track}_${pick.row}` : "";
}

function Description({
  scene,
  paint,
  pick,
}: {
  scene: Scene;
  paint: Paint;
  pick: Pick;
}): ReactNode {
  const track = scene.tracks[pick.track];
  const { frame, duration, calls } = track.spans;
  const { row } = pick;
  const facts = [
    paint.places?.[frame[row]],
    `total ${paint.formatAmount(duration[row])} (${formatPercent(duration[row] / scene.total)})`,
    `self ${paint.formatAmount(selfTime(track, row))}`,
    calls[row] > 0 && plural(calls[row], "call"),
  ];
  return (
    <>
      <strong>{paint.names[frame[row]]}</strong> <span>{facts.filter(Boolean).join(" · ")}</span>
    </>
  );
}

/** Spans on a time axis, to zoom, pan and pick from. The flame graph and the timeline are both this. */
export function SpanCanvas({ label, scene, paint, settings, withMinimap }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef<{ x: number; moved: boolean } | null>(null);
  const [zoom, setZoom] = useViewSetting(settings.zoom);
  const [selection, setSelection] = useViewSetting(settings.selection);
  const [scrollTop, setScrollTop] = useState(0);
  const [pointer, setPointer] = useState<{ x: number; y: number } | null>(null);
  const width = useWidth(scroller);

  const range = parseRange(zoom);
  const camera: Camera = { range, scrollTop, width, height: Math.min(MAX_HEIGHT, scene.height) };
  const selected = parsePick(selection, scene);
  const hovered = pointer && pickAt(scene, camera, pointer.x, pointer.y);

  const controls: Controls = {
    // From the store, since several wheel events can come between two renders.
    move: (change) =>
      setZoom(formatRange(change(parseRange(useView.getState()[settings.zoom] ?? "")))),
    step(direction) {
      const from = selected ?? { track: 0, row: 0 };
      const row = selected ? neighbour(scene.tracks[from.track], from.row, direction) : 0;
      const across =
        row === from.row && selected && { parent: -1, child: 1, previous: 0, next: 0 }[direction];
      const next =
        across && scene.tracks[from.track + across]
          ? { track: from.track + across, row: 0 }
          : { ...from, row };
      setSelection(formatPick(next));
      const [start, end] = extentOf(scene, next);
      if (end < range[0] || start > range[1])
        controls.move(([a, b]) => rangeOf(start - (b - a) / 4, b - a));
    },
    fit() {
      if (!selected) return;
      const [start, end] = extentOf(scene, selected);
      controls.move(() => rangeOf(start, end - start));
    },
    clear: () => setSelection(""),
  };
  useWheel(canvas, controls.move);

  const selectedTop = selected && topOf(scene, selected);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || selectedTop === null) return;
    const lowest = selectedTop + scene.rowHeight - element.clientHeight;
    element.scrollTop = Math.max(lowest, Math.min(element.scrollTop, selectedTop - AXIS_HEIGHT));
  }, [selectedTop, scene.rowHeight]);

  useLayoutEffect(() => {
    if (!canvas.current || width === 0) return;
    const context = prepareCanvas(canvas.current, width, camera.height);
    drawSpans(context, scene, camera, paint);
    if (hovered) drawOutline(context, scene, camera, hovered, paint.theme.muted);
    if (selected)
      drawOutline(context, scene, camera, selected, paint.theme.dark ? "#fff" : paint.theme.text);
    drawAxis(context, scene, camera, paint);
  });

  function onPointerMove({ nativeEvent: { offsetX: x, offsetY: y } }: PointerEvent): void {
    const held = drag.current;
    if (held && (held.moved || Math.abs(x - held.x) > 3)) {
      controls.move((now) => panned(now, (held.x - x) / width));
      drag.current = { x, moved: true };
    }
    setPointer(drag.current?.moved ? null : { x, y });
  }

  return (
    <div className={styles.spans}>
      {withMinimap && width > 0 && (
        <Minimap
          scene={scene}
          paint={paint}
          width={width}
          range={range}
          onRange={(next) => controls.move(() => next)}
        />
      )}
      <div className={styles.stage}>
        <div
          ref={scroller}
          className={styles.scroller}
          style={{ height: camera.height }}
          onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
        >
          <div style={{ height: scene.height }}>
            <canvas
              ref={canvas}
              style={{ width, height: camera.height }}
              tabIndex={0}
              role="application"
              aria-label={`${label}. ${KEY_HELP}`}
              onKeyDown={(event) => handleKey(event, controls)}
              onPointerDown={({ currentTarget, pointerId, nativeEvent }) => {
                drag.current = { x: nativeEvent.offsetX, moved: false };
                currentTarget.setPointerCapture(pointerId);
              }}
              onPointerMove={onPointerMove}
              onPointerUp={({ nativeEvent: { offsetX, offsetY } }) => {
                if (!drag.current?.moved)
                  setSelection(formatPick(pickAt(scene, camera, offsetX, offsetY)));
              }}
              onLostPointerCapture={() => (drag.current = null)}
              onPointerLeave={() => setPointer(null)}
              onDoubleClick={controls.fit}
            />
          </div>
        </div>
        {hovered && (
          <div
            className={styles.tooltip}
            style={{
              top: pointer.y + 18,
              ...(pointer.x < width / 2
                ? { left: pointer.x + 10 }
                : { right: width - pointer.x + 10 }),
            }}
          >
            <Description scene={scene} paint={paint} pick={hovered} />
          </div>
        )}
      </div>
      <div className={styles.footer}>
        <p aria-live="polite">
          {selected ? (
            <Description scene={scene} paint={paint} pick={selected} />
          ) : (
            <small>{KEY_HELP}</small>
          )}
        </p>
        {zoom !== "" && (
          <button type="button" onClick={() => setZoom("")}>
            Reset zoom
          </button>
        )}
      </div>
    </div>
  );
}
