import { formatBytes } from "../../report/format";
import { GpuError } from "./faults";

export interface Tile {
  from: number;
  count: number;
}

/** Cuts `items` into the fewest even runs that each fit in `mostBytes`. */
export function tilesOf(items: number, bytesEach: number, mostBytes: number): Tile[] {
  const fit = Math.floor(mostBytes / bytesEach);
  if (fit < 1) {
    throw new GpuError(
      `The smallest piece of this work takes ${formatBytes(bytesEach)}, and the GPU's buffers hold ${formatBytes(mostBytes)}.`,
    );
  }
  const tiles = Math.ceil(items / fit);
  const start = (tile: number): number => Math.floor((tile * items) / tiles);
  return Array.from({ length: tiles }, (_, tile) => ({
    from: start(tile),
    count: start(tile + 1) - start(tile),
  }));
}
