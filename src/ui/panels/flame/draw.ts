import type { SpanColumns } from "../../../analysis/timeline";
import type { Stretch } from "../../../session/view/view";
import type { Theme } from "../../kit/theme";
import { formatTick, formatTimeTick, roundStep, timeStep } from "../../kit/ticks";
import { LABEL_COLOUR } from "./colours";
import {
  AXIS_HEIGHT,
  xAt,
  type Box,
  timeAt,
  TITLE_HEIGHT,
  topOf,
  type Camera,
  type Scene,
} from "./scene";
import { firstEndingAfter } from "./track";

export interface Paint {
  theme: Theme;
  /** By frame. */
  names: readonly string[];
  colours: readonly string[];
  /** Where each is defined, if that is known. */
  places?: readonly string[];
  /** All other frames are dimmed. */
  matches: ReadonlySet<number> | null;
  /** Some frames hold the time of callees that were left out. */
  isPruned?: boolean;
  /** Otherwise widths are counts. */
  isTime: boolean;
  formatAmount(amount: number): string;
}

const LABEL_MIN_WIDTH = 28;
const CHARACTER_WIDTH = 6.1;

/** Sizes the canvas for the screen's density, and clears it. */
export function prepareCanvas(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  const [columns, rows] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== columns || canvas.height !== rows)
    Object.assign(canvas, { width: columns, height: rows });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

function drawLabel(
  context: CanvasRenderingContext2D,
  name: string,
  x: number,
  y: number,
  room: number,
): void {
  const fits = Math.floor(room / CHARACTER_WIDTH);
  context.fillText(name.length <= fits ? name : `${name.slice(0, fits - 1)}…`, x, y, room);
}

/** At most one rectangle a pixel, however many spans there are. */
function drawLevel(
  context: CanvasRenderingContext2D,
  spans: SpanColumns,
  level: Uint32Array,
  box: { from: number; scale: number; width: number; y: number; height: number },
  { names, colours, matches, theme }: Paint,
): void {
  const { from, scale, width, y, height } = box;
  const gap = height > 6 ? 1 : 0;
  // Changing the colour costs more than filling, so each is set once.
  const edgesByFill = new Map<string, number[]>();
  const labels: { name: string; colour: string; left: number; right: number }[] = [];
  for (let at = firstEndingAfter(spans, level, from); at < level.length;) {
    const row = level[at];
    const left = Math.max(0, Math.floor((spans.start[row] - from) * scale));
    if (left >= width) break;
    const right = Math.min(
      width,
      Math.max(left + 1, Math.floor((spans.start[row] + spans.duration[row] - from) * scale)),
    );
    const frame = spans.frame[row];
    const dimmed = matches !== null && !matches.has(frame);
    const fill = dimmed ? theme.line : colours[frame];
    if (!edgesByFill.get(fill)?.push(left, right)) edgesByFill.set(fill, [left, right]);
    if (right - left >= LABEL_MIN_WIDTH && height >= 14)
      labels.push({ name: names[frame], colour: dimmed ? theme.muted : LABEL_COLOUR, left, right });
    at = firstEndingAfter(spans, level, from + right / scale, at + 1);
  }
  for (const [fill, edges] of edgesByFill) {
    context.fillStyle = fill;
    for (let at = 0; at < edges.length; at += 2) {
      const wide = edges[at + 1] - edges[at];
      context.fillRect(edges[at], y, wide - (wide > 3 ? gap : 0), height - gap);
    }
  }
  for (const { name, colour, left, right } of labels) {
    context.fillStyle = colour;
    drawLabel(context, name, left + 4, y + height / 2, right - left - 8);
  }
}

export function drawSpans(
  context: CanvasRenderingContext2D,
  scene: Scene,
  camera: Camera,
  paint: Paint,
): void {
  const { rowHeight: height } = scene;
  const { width } = camera;
  const from = timeAt(scene, camera, 0);
  const scale = width / (timeAt(scene, camera, width) - from);
  context.font = `11.5px ${paint.theme.font}`;
  context.textBaseline = "middle";
  for (const [index, { name, spans, levels }] of scene.tracks.entries()) {
    const top = scene.tops[index] - camera.scrollTop;
    if (top - TITLE_HEIGHT > camera.height) break;
    context.fillStyle = paint.theme.text;
    if (name && height > 6) context.fillText(name, 0, top - TITLE_HEIGHT / 2 + 1);
    const first = Math.max(0, Math.floor(-top / height));
    for (
      let depth = first;
      depth < levels.length && top + depth * height < camera.height;
      depth++
    ) {
      drawLevel(
        context,
        spans,
        levels[depth],
        { from, scale, width, y: top + depth * height, height },
        paint,
      );
    }
  }
}

/** Far into a run, ticks are counted from the first, since whole times would all look the same. */
export function drawAxis(
  context: CanvasRenderingContext2D,
  scene: Scene,
  camera: Camera,
  paint: Paint,
): void {
  const [from, to] = [timeAt(scene, camera, 0), timeAt(scene, camera, camera.width)];
  const step = (paint.isTime ? timeStep : roundStep)(((to - from) * 100) / camera.width);
  const format = (value: number): string =>
    paint.isTime ? formatTimeTick(value, step) : formatTick(value);
  const first = Math.ceil(from / step);
  context.clearRect(0, 0, camera.width, AXIS_HEIGHT);
  for (let tick = 0; (first + tick) * step < to && tick < 100; tick++) {
    const x = Math.round((((first + tick) * step - from) / (to - from)) * camera.width);
    const label =
      first > 80 && tick > 0 ? `+${format(tick * step)}` : format((first + tick) * step);
    context.fillStyle = paint.theme.line;
    context.fillRect(x, 5, 1, AXIS_HEIGHT - 7);
    context.fillStyle = paint.theme.muted;
    if (x < camera.width - 48) context.fillText(label, x + 4, AXIS_HEIGHT / 2 + 1);
  }
}

function edgesOf(scene: Scene, camera: Camera, stretch: Stretch): number[] {
  return stretch.map((time) => Math.min(camera.width + 4, Math.max(-4, xAt(scene, camera, time))));
}

/** Veils all that lies outside the stretch. */
export function drawStretch(
  context: CanvasRenderingContext2D,
  scene: Scene,
  camera: Camera,
  stretch: Stretch,
  theme: Theme,
): void {
  const [left, right] = edgesOf(scene, camera, stretch);
  context.globalAlpha = 0.65;
  context.fillStyle = theme.surface;
  context.fillRect(0, 0, left, camera.height);
  context.fillRect(right, 0, camera.width - right, camera.height);
  context.globalAlpha = 1;
  context.fillStyle = theme.accent;
  for (const x of [left - 1, right]) context.fillRect(x, 0, 1.5, camera.height);
}

export function drawOutline(
  context: CanvasRenderingContext2D,
  scene: Scene,
  camera: Camera,
  box: Box,
  colour: string,
): void {
  const [left, right] = edgesOf(scene, camera, [box.start, box.start + box.duration]);
  const top = topOf(scene, box) - camera.scrollTop;
  context.strokeStyle = colour;
  context.lineWidth = 2;
  context.strokeRect(left + 1, top + 1, Math.max(1, right - left - 2), scene.rowHeight - 3);
}
