/** The limit on windows, which is also watched while the file is read. */
import { formatCount } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import type { Windowing } from "../answer";
import { contigRuns, type Loci } from "../sites/loci";

export const MAX_WINDOWS = 500_000;

export function tooManyWindows(most: number): InputError {
  return new InputError(
    `That makes more than ${formatCount(MAX_WINDOWS)} windows, the limit${most < MAX_WINDOWS ? " for all trios together. Name one trio, or make" : ". Make"} the window or the step larger.`,
  );
}

/** Counts no more windows than there will be, even if the sites are not sorted. */
export class WindowLimit {
  private windows = 0;
  /** By contig, the number of the first window that has not been counted. */
  private readonly next = new Map<string, number>();

  constructor(
    private readonly windowing: Windowing,
    private readonly most: number,
  ) {}

  addLoci(loci: Loci): void {
    const { width, step, unit } = this.windowing;
    for (const { name, from, to } of contigRuns(loci)) {
      let next = this.next.get(name) ?? 0;
      for (let site = from; unit === "bases" && site < to; site++) {
        const first = Math.max(next, Math.ceil((loci.positions[site] - width) / step));
        next = Math.max(next, Math.floor((loci.positions[site] - 1) / step) + 1);
        this.windows += Math.max(0, next - first);
      }
      this.next.set(name, next);
    }
    if (this.windows > this.most) throw tooManyWindows(this.most);
  }

  /** `used` sites so far, of a trio that will get windows. */
  checkSites(used: number): void {
    const { width, step, unit } = this.windowing;
    const least = (used - Math.max(1, this.next.size) * width) / step;
    if (unit === "sites" && least > this.most) throw tooManyWindows(this.most);
  }
}
