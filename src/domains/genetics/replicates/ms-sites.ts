import type { MsReplicate } from "../ms/ms";
import type { Sites } from "./scorer";

/** ms writes a line for each haplotype, and the kernels want a row for each site. */
export function sitesOfMs({ sites: count, alleles, stride }: MsReplicate): Sites {
  const words = new Int32Array(alleles.buffer, alleles.byteOffset, alleles.length / 4);
  const step = stride / 4;
  const haplotypes = alleles.length / stride;
  let done = 0;
  return {
    count,
    // Every batch but the last is a multiple of four sites, so each begins on a word.
    fillNext(rows, rowBytes, sites) {
      const bytes = new Int32Array(Math.ceil(sites / 4));
      const bySite = new Uint8Array(bytes.buffer);
      for (let first = 0; first < haplotypes; first += 8) {
        bytes.fill(0);
        for (let bit = 0; bit < Math.min(8, haplotypes - first); bit++) {
          const from = (first + bit) * step + (done >> 2);
          for (let at = 0; at < bytes.length; at++) bytes[at] |= words[from + at] << bit;
        }
        for (let site = 0; site < sites; site++)
          rows[site * rowBytes + (first >> 3)] = bySite[site];
      }
      done += sites;
    },
  };
}
