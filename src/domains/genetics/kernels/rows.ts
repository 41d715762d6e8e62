/** The packed form in which every reader passes sites on. See assembly/index.ts. */

export const MAX_BATCH_SITES = 2048;
export const MAX_PLOIDY = 64;
const MAX_BATCH_BYTES = 2 ** 23;

export interface Layout {
  /** Alleles that each sample has room for. It grows when a higher ploidy turns up. */
  slots: number;
  planeBytes: number;
  rowBytes: number;
}

/** Consecutive rows in the kernels' memory, valid until the reader goes on. */
export interface Batch {
  layout: Layout;
  rows: number;
  sites: number;
}

const layouts = new Map<string, Layout>();

/** The same object for the same shape, so that what was prepared for it serves file after file. */
export function rowLayout(samples: number, slots: number): Layout {
  const planeBytes = 16 * Math.ceil((samples * slots) / 128);
  const key = `${planeBytes} ${slots}`;
  const layout = layouts.get(key) ?? { slots, planeBytes, rowBytes: 3 * planeBytes };
  layouts.set(key, layout);
  return layout;
}

/** How many sites a reader gathers before it hands them on, if each takes `bytes`. */
export function batchSites(bytes: number): number {
  return Math.min(MAX_BATCH_SITES, Math.ceil(MAX_BATCH_BYTES / bytes));
}

/** Where the samples' alleles are in a plane. */
export function bitsOf(samples: readonly number[], { slots }: Layout): number[] {
  return samples.flatMap((sample) => Array.from({ length: slots }, (_, i) => sample * slots + i));
}

export function hasBit(plane: Uint8Array, bit: number): boolean {
  return ((plane[bit >> 3] >> (bit & 7)) & 1) === 1;
}

export function planeWith(bits: readonly number[], { planeBytes }: Layout): Uint8Array {
  const plane = new Uint8Array(planeBytes);
  for (const bit of bits) plane[bit >> 3] |= 1 << (bit & 7);
  return plane;
}
