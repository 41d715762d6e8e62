import type { Tracer } from "../../../engine/tracer";
import { rowLayout } from "../kernels/rows";
import { fiveStatistics } from "../variants/as-written";
import { Replicate } from "../variants/replicate";
import type { Design, Sites } from "./scorer";

/** Sites by haplotypes, a byte for each allele, as msprime hands it to a script. */
export function matrixOf(sites: Sites, haplotypes: number): Int8Array {
  const { planeBytes } = rowLayout(haplotypes, 1);
  const rows = new Uint8Array(sites.count * planeBytes);
  sites.fillNext(rows, planeBytes, sites.count);
  const matrix = new Int8Array(sites.count * haplotypes);
  for (let site = 0, cell = 0; site < sites.count; site++) {
    for (let bit = 0; bit < haplotypes; bit++) {
      matrix[cell++] = (rows[site * planeBytes + (bit >> 3)] >> (bit & 7)) & 1;
    }
  }
  return matrix;
}

/** D, fd, df, D3 and D+, with NaN where one is undefined. The populations lie in order. */
export function scoreAsWritten(sites: Sites, design: Design, tracer: Tracer): number[] {
  const bounds = Int32Array.from([...design.members.map(([first]) => first), design.haplotypes]);
  const matrix = tracer.span("genotype matrix", () => matrixOf(sites, design.haplotypes));
  return fiveStatistics(new Replicate(matrix, sites.count, bounds, tracer, false));
}
