import type { Kernels } from "../kernels/load";
import { MAX_BATCH_SITES, type Layout } from "../kernels/rows";
import { bitOfHaplotype, HaplotypeCheck, type Haplotypes } from "./check";

/** The pairs of P1, P2 and P3 that RNDmin is given for. */
export const PAIRS = [
  { name: "P1_P2", x: 0, y: 1 },
  { name: "P1_P3", x: 0, y: 2 },
  { name: "P2_P3", x: 1, y: 2 },
] as const;

/** One worker's share of the distances. A matrix is null where it was not kept up. */
export interface PartialDistances {
  populations: Haplotypes[];
  matrices: (Uint32Array | null)[];
}

/** A little over a batch, so that haplotypes do not all fall in the same cache sets. */
const STRIDE = MAX_BATCH_SITES / 8 + 8;
const GROUP_BITS = 128;

interface Transposition {
  layout: Layout;
  /** Where each group of 128 columns that holds a member goes. */
  groups: Map<number, number>;
  /** For each population, the addresses of its haplotypes. */
  lists: number[];
}

/** The kernel goes two by two; repeating a haplotype changes no minimum. */
function evenCount({ ids }: Haplotypes): number {
  return ids.length + (ids.length % 2);
}

export function smallestSum(matrices: readonly Uint32Array[]): number {
  let smallest = Infinity;
  for (let cell = 0; cell < matrices[0].length; cell++) {
    let total = 0;
    for (const matrix of matrices) total += matrix[cell];
    smallest = Math.min(smallest, total);
  }
  return smallest;
}

/** Adds up the differences between haplotypes batch by batch, and keeps no haplotype. */
export class PairDistances {
  private readonly check: HaplotypeCheck;
  private readonly matrices = new Map<string, { address: number; cells: number }>();
  private transposition?: Transposition;

  constructor(
    private readonly kernels: Kernels,
    members: readonly number[][],
    private readonly maxPairs: number,
  ) {
    this.check = new HaplotypeCheck(kernels, members.slice(0, 3));
  }

  private livePairs(): (typeof PAIRS)[number][] {
    const { populations } = this.check;
    const sizes = populations.map((each) =>
      each.incomplete || each.unphased ? 0 : each.ids.length,
    );
    return PAIRS.filter(
      ({ x, y }) => sizes[x] * sizes[y] > 0 && sizes[x] * sizes[y] <= this.maxPairs,
    );
  }

  /** `used` lists the addresses of at most `MAX_BATCH_SITES` rows, and at least one. */
  add(layout: Layout, used: number, sites: number): void {
    this.check.add(layout, used, sites);
    const pairs = this.livePairs();
    if (pairs.length === 0) return;

    const { exports } = this.kernels;
    if (this.transposition?.layout !== layout) this.transposition = this.planTransposition(layout);
    const { groups, lists } = this.transposition;
    for (const [group, address] of groups) {
      exports.transposeRows(used, sites, (group * GROUP_BITS) / 8, address, STRIDE);
    }
    for (const { name, x, y } of pairs) {
      const [xCount, yCount] = [x, y].map((index) => evenCount(this.check.populations[index]));
      const cells = xCount * yCount;
      const matrix = this.matrices.get(name) ?? {
        cells,
        address: this.kernels.allocate(4 * cells),
      };
      this.matrices.set(name, matrix);
      exports.addPairDistances(lists[x], xCount, lists[y], yCount, sites, matrix.address);
    }
  }

  private planTransposition(layout: Layout): Transposition {
    const groups = new Map<number, number>();
    const addressOf = (id: number): number => {
      const bit = bitOfHaplotype(id, layout);
      const group = Math.floor(bit / GROUP_BITS);
      const address = groups.get(group) ?? this.kernels.allocate(GROUP_BITS * STRIDE);
      groups.set(group, address);
      return address + (bit % GROUP_BITS) * STRIDE;
    };
    const live = new Set<number>(this.livePairs().flatMap(({ x, y }) => [x, y]));
    const lists = this.check.populations.map(({ ids }, index) =>
      live.has(index) ? this.kernels.store(Uint32Array.from([...ids, ids[0]], addressOf)) : 0,
    );
    return { layout, groups, lists };
  }

  /** Hands over the sums so far, and starts them again from zero. */
  take(): PartialDistances {
    const live = this.livePairs();
    const matrices = PAIRS.map((pair) => {
      const matrix = this.matrices.get(pair.name);
      if (!matrix || !live.includes(pair)) return null;
      const sums = this.kernels.view(Uint32Array, matrix.address, matrix.cells);
      const copy = sums.slice();
      sums.fill(0);
      return copy;
    });
    return { populations: this.check.populations, matrices };
  }

  /** For one who has seen all sites: the fewest differences between P2 and P3. Like `take`, it resets. */
  takeNearest(): number | null {
    const matrix = this.take().matrices[2];
    return matrix && smallestSum([matrix]);
  }
}
