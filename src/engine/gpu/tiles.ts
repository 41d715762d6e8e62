import { formatBytes } from "../../report/format";
import { evenShares, type Range } from "../shares";
import { DeviceError } from "./errors";

/** Cuts `items` into the fewest even runs that each fit in `mostBytes`. */
export function tilesOf(items: number, bytesEach: number, mostBytes: number): Range[] {
  const fit = Math.floor(mostBytes / bytesEach);
  if (fit < 1) {
    throw new DeviceError(
      `The smallest piece of this work takes ${formatBytes(bytesEach)}, and the GPU's buffers hold ${formatBytes(mostBytes)}.`,
    );
  }
  return evenShares(items, Math.ceil(items / fit));
}
