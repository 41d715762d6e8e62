import { Wasm } from "../../io/wasm";
import kernelsUrl from "./assembly/index.wasm?url&inline";
import type { Stop } from "./readers/parser-state";

type Address = number;

/** Each is documented where it is defined, in assembly/. */
interface Exports {
  parseRecords(
    state: Address,
    end: Address,
    samples: number,
    slots: number,
    useFilter: boolean,
    rows: Address,
    capacity: number,
    planeBytes: number,
    lines: Address,
  ): Stop;
  packRows(
    alleles: Address,
    sites: number,
    width: number,
    rows: Address,
    planeBytes: number,
    flags: Address,
  ): void;
  countAlleles(
    rows: Address,
    sites: number,
    planeBytes: number,
    masks: Address,
    ranges: Address,
    counts: Address,
    used: Address,
  ): number;
  countPlane(plane: Address, sites: number, planeBytes: number): number;
  totalCounts(counts: Address, sites: number, totals: Address): void;
  addSums(counts: Address, sites: number, byOutgroup: boolean, sums: Address): void;
  sumMatrix(
    alleles: Address,
    sites: number,
    width: number,
    rows: Address,
    planeBytes: number,
    masks: Address,
    ranges: Address,
    sums: Address,
  ): void;
  markDeviations(
    used: Address,
    sites: number,
    planeBytes: number,
    reference: Address,
    deviations: Address,
  ): void;
  transposeRows(
    used: Address,
    sites: number,
    at: number,
    haplotypes: Address,
    stride: number,
  ): void;
  addPairDistances(
    xs: Address,
    xCount: number,
    ys: Address,
    yCount: number,
    sites: number,
    distances: Address,
  ): void;
}

export type Kernels = Wasm<Exports>;

/** A fresh instance. Its memory is freed with it, so each job takes its own. */
export function loadKernels(): Kernels {
  return new Wasm<Exports>(kernelsUrl);
}
