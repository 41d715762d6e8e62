import { memo, useLayoutEffect, useRef, type PointerEvent, type ReactNode } from "react";
import { rangeOf, WHOLE, type Range } from "../../kit/range";
import { drawSpans, prepareCanvas, type Paint } from "./draw";
import styles from "./flame.module.css";
import type { Scene } from "./scene";

const WIDTH = 160;
const HEIGHT = 20;

const Overview = memo(function Overview({
  scene,
  paint,
}: Pick<Props, "scene" | "paint">): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const busiest = scene.tracks.reduce((a, b) =>
      b.spans.frame.length > a.spans.frame.length ? b : a,
    );
    const rows = Math.min(HEIGHT, busiest.levels.length);
    const small = {
      ...scene,
      tracks: [busiest],
      tops: [0],
      rowHeight: Math.min(6, Math.floor(HEIGHT / rows)),
    };
    drawSpans(
      prepareCanvas(canvas.current, WIDTH, HEIGHT),
      small,
      { range: WHOLE, scrollTop: 0, width: WIDTH, height: HEIGHT },
      paint,
    );
  }, [scene, paint]);
  return <canvas ref={canvas} style={{ width: WIDTH, height: HEIGHT }} />;
});

interface Props {
  scene: Scene;
  paint: Paint;
  range: Range;
  onRange(range: Range): void;
}

/** The whole run, with the visible part marked. Dragging moves that part, or marks a new one. */
export function Minimap({ range: [from, to], onRange, ...overview }: Props): ReactNode {
  const drag = useRef<{ at: number; holding: number | null } | null>(null);
  const shareAt = (event: PointerEvent): number =>
    (event.clientX - event.currentTarget.getBoundingClientRect().left) / WIDTH;
  return (
    <div
      className={styles.minimap}
      aria-hidden
      onPointerDown={(event) => {
        const at = shareAt(event);
        drag.current = { at, holding: to - from < 1 && at >= from && at <= to ? at - from : null };
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (!drag.current) return;
        const [now, { at, holding }] = [shareAt(event), drag.current];
        if (holding !== null) onRange(rangeOf(now - holding, to - from));
        else if (Math.abs(now - at) > 0.003)
          onRange(rangeOf(Math.min(at, now), Math.abs(now - at)));
      }}
      onLostPointerCapture={() => (drag.current = null)}
    >
      <Overview {...overview} />
      <div style={{ left: `${100 * from}%`, width: `${100 * (to - from)}%` }} />
    </div>
  );
}
