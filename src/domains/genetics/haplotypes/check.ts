import type { Kernels } from "../kernels/load";
import { bitsOf, hasBit, MAX_PLOIDY, planeWith, type Layout } from "../kernels/rows";

/** One population's haplotypes, as far as one worker has seen. */
export interface Haplotypes {
  /** `sample * MAX_PLOIDY + slot`, which holds for any layout. */
  ids: number[];
  /** An allele is missing somewhere, or a sample's ploidy changes. */
  incomplete: boolean;
  unphased: boolean;
}

export function bitOfHaplotype(id: number, { slots }: Layout): number {
  return Math.floor(id / MAX_PLOIDY) * slots + (id % MAX_PLOIDY);
}

/**
 * Checks that populations have whole haplotypes: the alleles called at the first site are called at
 * every site, no others are, and no heterozygote is unphased.
 */
export class HaplotypeCheck {
  populations: Haplotypes[] = [];
  private planes?: { layout: Layout; reference: number; deviations: number; bits: number[][] };

  constructor(
    private readonly kernels: Kernels,
    private readonly members: readonly number[][],
  ) {}

  /** `used` lists the addresses of at least one row. */
  add(layout: Layout, used: number, sites: number): void {
    if (this.populations.length === 0) this.populations = this.calledAtFirst(layout, used);
    if (this.planes?.layout !== layout) this.planes = this.storePlanes(layout);
    const { reference, deviations, bits } = this.planes;
    const { planeBytes } = layout;
    this.kernels.exports.markDeviations(used, sites, planeBytes, reference, deviations);

    const changed = this.kernels.bytes(deviations, planeBytes);
    const unphased = this.kernels.bytes(deviations + planeBytes, planeBytes);
    for (const [index, population] of this.populations.entries()) {
      population.incomplete ||= bits[index].some((bit) => hasBit(changed, bit));
      population.unphased ||= bits[index].some((bit) => hasBit(unphased, bit));
    }
  }

  private calledAtFirst(layout: Layout, used: number): Haplotypes[] {
    const [row] = this.kernels.view(Uint32Array, used, 1);
    const called = this.kernels.bytes(row + layout.planeBytes, layout.planeBytes);
    const slots = Array.from({ length: layout.slots }, (_, slot) => slot);
    return this.members.map((samples) => {
      const ofEach = samples.map((sample) =>
        slots
          .filter((slot) => hasBit(called, sample * layout.slots + slot))
          .map((slot) => sample * MAX_PLOIDY + slot),
      );
      return {
        ids: ofEach.flat(),
        incomplete: ofEach.some((ids) => ids.length === 0),
        unphased: false,
      };
    });
  }

  private storePlanes(layout: Layout): NonNullable<HaplotypeCheck["planes"]> {
    for (const population of this.populations) {
      population.incomplete ||= population.ids.some((id) => id % MAX_PLOIDY >= layout.slots);
    }
    const expected = this.populations
      .filter(({ incomplete }) => !incomplete)
      .flatMap(({ ids }) => ids.map((id) => bitOfHaplotype(id, layout)));
    return {
      layout,
      reference: this.kernels.store(planeWith(expected, layout)),
      deviations: this.kernels.allocate(2 * layout.planeBytes),
      bits: this.members.map((samples) => bitsOf(samples, layout)),
    };
  }
}
