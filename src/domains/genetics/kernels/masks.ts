import { formatCount } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import type { Kernels } from "./load";
import { bitsOf, planeWith, type Layout } from "./rows";

/** Counts are kept for every site, in 16 bits. */
const MAX_ALLELES = 65_535;

/** The `masks` and `ranges` that `countAlleles` and `countColumns` take. */
export interface Masks {
  layout: Layout;
  masks: number;
  ranges: number;
}

export function storeMasks(kernels: Kernels, members: readonly number[][], layout: Layout): Masks {
  const masks = kernels.allocate(members.length * layout.planeBytes);
  const ranges = members.flatMap((samples, population) => {
    const bits = bitsOf(samples, layout);
    if (bits.length > MAX_ALLELES) {
      throw new InputError(
        `A population has ${formatCount(bits.length)} alleles a site, and the limit is ${formatCount(MAX_ALLELES)}. Leave some of its samples out.`,
      );
    }
    kernels.write(masks + population * layout.planeBytes, planeWith(bits, layout));
    return [8 * (bits[0] >> 6), 8 * ((bits[bits.length - 1] >> 6) + 1)];
  });
  return { layout, masks, ranges: kernels.store(Uint32Array.from(ranges)) };
}
