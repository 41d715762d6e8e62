import { sum } from "../../../analysis/statistics";
import type { Range } from "../../kit/range";
import { spanAt, type Pick, type Track } from "./track";

export const AXIS_HEIGHT = 20;
export const TITLE_HEIGHT = 20;
const TRACK_GAP = 4;
/** Room for a lane's name. */
const LEAST_TRACK_HEIGHT = 12;

/** Tracks stacked down a canvas, on one time axis. */
export interface Scene {
  tracks: Track[];
  /** Where each track's first row begins. */
  tops: number[];
  rowHeight: number;
  height: number;
  total: number;
}

/** The part of a scene that a canvas shows. */
export interface Camera {
  range: Range;
  scrollTop: number;
  width: number;
  height: number;
}

/** Rows are as high as lets every track fit in `room`, within `least` and `most`. */
export function sceneOf(
  tracks: Track[],
  total: number,
  [least, most]: readonly [number, number],
  room: number,
): Scene {
  const fixed = AXIS_HEIGHT + sum(tracks.map(({ name }) => TRACK_GAP + (name ? TITLE_HEIGHT : 0)));
  const rows = sum(tracks.map(({ levels }) => levels.length));
  const rowHeight = Math.max(least, Math.min(most, Math.floor((room - fixed) / rows)));
  let height = AXIS_HEIGHT;
  const tops = tracks.map(({ name, levels }) => {
    const top = height + (name ? TITLE_HEIGHT : 0);
    height = top + Math.max(LEAST_TRACK_HEIGHT, levels.length * rowHeight) + TRACK_GAP;
    return top;
  });
  return { tracks, tops, rowHeight, height, total };
}

export function timeAt({ total }: Scene, { range: [from, to], width }: Camera, x: number): number {
  return total * (from + ((to - from) * x) / width);
}

export function pickAt(scene: Scene, camera: Camera, x: number, y: number): Pick | null {
  const track = scene.tops.findLastIndex((top) => top <= y + camera.scrollTop);
  if (track < 0 || y < AXIS_HEIGHT) return null;
  const depth = Math.floor((y + camera.scrollTop - scene.tops[track]) / scene.rowHeight);
  const time = timeAt(scene, camera, x);
  const row = spanAt(scene.tracks[track], depth, time, timeAt(scene, camera, x + 1.5) - time);
  return row === null ? null : { track, row };
}

/** Where a span is drawn. */
export interface Box {
  track: number;
  depth: number;
  start: number;
  duration: number;
}

export function boxOf({ tracks }: Scene, { track, row }: Pick): Box {
  const { depth, start, duration } = tracks[track].spans;
  return { track, depth: depth[row], start: start[row], duration: duration[row] };
}

export function xAt({ total }: Scene, { range: [from, to], width }: Camera, time: number): number {
  return ((time / total - from) / (to - from)) * width;
}

export function topOf({ tops, rowHeight }: Scene, { track, depth }: Box): number {
  return tops[track] + depth * rowHeight;
}
