/** PLINK and EIGENSTRAT store a male's one X or Y as two copies. */
import type { Kernels } from "../kernels/load";
import { planeWith, type Batch } from "../kernels/rows";
import { Mark } from "../sites/marks";
import type { SetAside } from "../sites/set-aside";

const FIRST_SLOTS = 0x55555555;

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & FIRST_SLOTS);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * Leaves males one allele at the sex-linked sites of diploid rows, and none where they are
 * heterozygous. Returns how many heterozygotes diploid males would have had there.
 */
export function halveMales(
  kernels: Kernels,
  { layout, rows, sites }: Batch,
  { marks, males }: { marks: Uint8Array; males: readonly number[] },
  counts: SetAside,
): number {
  if (!marks.includes(Mark.sexLinked)) return 0;
  const words = layout.planeBytes / 4;
  const planes = kernels.view(Uint32Array, rows, 3 * words * sites);
  const firstSlots = males.map((sample) => 2 * sample);
  const mask = new Uint32Array(planeWith(firstSlots, layout).buffer);
  let expected = 0;
  for (let site = 0; site < sites; site++) {
    if (marks[site] !== Mark.sexLinked) continue;
    let [alts, alleles, maleCalls] = [0, 0, 0];
    for (let word = 0, at = 3 * words * site; word < words; word++, at++) {
      const alt = planes[at];
      const called = planes[at + words];
      const heterozygous = (alt ^ (alt >>> 1)) & mask[word];
      const kept = ~((mask[word] << 1) | heterozygous);
      planes[at] &= kept;
      planes[at + words] &= kept;
      planes[at + 2 * words] &= ~mask[word];
      alts += countBits(alt);
      alleles += countBits(called);
      maleCalls += countBits(called & mask[word]);
      counts.haploid_male_calls += countBits(called & mask[word] & kept);
      counts.heterozygous_male_calls += countBits(heterozygous);
    }
    if (alleles > 0) expected += (2 * maleCalls * alts * (alleles - alts)) / alleles ** 2;
  }
  return expected;
}
