import type { Rotate } from "./bidiagonal-qr";
import { STAGES, type Step } from "./decomposition";
import { STRIP_ROWS, type Columns, type Workspace } from "./workspace";

/** Many sweeps' worth, in a list that still fits the second-level cache. */
const BATCH = 8192;
const DOUBLES_EACH = 3;

/**
 * Collects a matrix's rotations and applies them in batches. A sweep at a time, the whole matrix would
 * pass through the cache for every sweep.
 */
export class Rotations {
  private readonly start: number;
  private count = 0;

  constructor(
    private readonly space: Workspace,
    private readonly target: Columns,
  ) {
    this.start = space.allocate(BATCH * DOUBLES_EACH);
  }

  /** Nothing may be allocated while the collector is in use. */
  collector(step: Step): Rotate {
    const { heap } = this.space;
    const words = new Uint32Array(heap.buffer);
    const columnBytes = 8 * this.target.stride;
    return (i, j, c, s) => {
      const at = this.start + DOUBLES_EACH * this.count;
      heap[at] = c;
      heap[at + 1] = s;
      words[2 * at + 4] = i * columnBytes;
      words[2 * at + 5] = j * columnBytes;
      if (++this.count === BATCH) this.flush(step);
    };
  }

  flush(step: Step): void {
    const { space, target, start, count } = this;
    step(STAGES.rotate, () => {
      for (let row = 0; row < target.rows; row += STRIP_ROWS) {
        space.kernels.rotateStrip(8 * start, count, 8 * (target.start + row));
      }
    });
    space.flops += 6 * target.rows * count;
    this.count = 0;
  }
}
