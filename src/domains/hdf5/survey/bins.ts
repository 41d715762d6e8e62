import { roundToDigits } from "../../../report/format";
import { MAP_BINS } from "../answer";

/** Sums amounts over equal stretches of a file, for its map. */
export class Bins {
  private readonly totals = new Float64Array(MAP_BINS);
  private readonly width: number;

  constructor(fileBytes: number) {
    this.width = Math.max(1, fileBytes) / MAP_BINS;
  }

  add(offset: number, length: number, weight = 1): void {
    const { width } = this;
    const end = offset + length;
    for (let bin = Math.floor(offset / width); bin < MAP_BINS && bin * width < end; bin++) {
      const overlap = Math.min(end, (bin + 1) * width) - Math.max(offset, bin * width);
      this.totals[bin] += weight * Math.max(0, overlap);
    }
  }

  /** Rounded, to keep links short. */
  values(): number[] {
    return Array.from(this.totals, (total) => roundToDigits(total, 2));
  }
}
