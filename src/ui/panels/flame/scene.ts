import { largest } from "../../../analysis/statistics";
import type { Range } from "../../kit/range";
import { spanAt, type Pick, type Track } from "./track";

export const AXIS_HEIGHT = 20;
export const TITLE_HEIGHT = 20;
const TRACK_GAP = 6;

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

export function sceneOf(tracks: Track[], rowHeight: number): Scene {
  let height = AXIS_HEIGHT;
  const tops = tracks.map(({ name, levels }) => {
    const top = height + (name ? TITLE_HEIGHT : 0);
    height = top + levels.length * rowHeight + TRACK_GAP;
    return top;
  });
  return { tracks, tops, rowHeight, height, total: largest(tracks.map(({ end }) => end)) || 1 };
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

/** A span's place on the time axis, as a range. */
export function extentOf({ tracks, total }: Scene, { track, row }: Pick): Range {
  const { start, duration } = tracks[track].spans;
  return [start[row] / total, (start[row] + duration[row]) / total];
}

export function topOf({ tracks, tops, rowHeight }: Scene, { track, row }: Pick): number {
  return tops[track] + tracks[track].spans.depth[row] * rowHeight;
}
