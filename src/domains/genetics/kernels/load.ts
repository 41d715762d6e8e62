import { Wasm } from "../../../io/wasm";
import kernelsUrl from "../assembly/index.wasm?url&inline";
import type { Stop } from "./parser-state";

type Address = number;
type TrioKernel = (
  p1: Address,
  p2: Address,
  p3: Address,
  outgroup: Address,
  sites: number,
  sums: Address,
) => void;

type WholeTileKernel = (
  p1: Address,
  p2: Address,
  p3: Address,
  outgroup: Address,
  ab: Address,
  ac: Address,
  bc: Address,
  sums: Address,
) => void;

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
  packCalls(
    calls: Address,
    sites: number,
    width: number,
    slots: number,
    rows: Address,
    planeBytes: number,
  ): number;
  unpackTwoBit(
    records: Address,
    sites: number,
    recordBytes: number,
    samples: number,
    isPlink: boolean,
    rows: Address,
    planeBytes: number,
  ): void;
  addHaplotype(
    alleles: Address,
    sites: number,
    haplotype: number,
    rows: Address,
    planeBytes: number,
  ): void;
  moveBits(
    rows: Address,
    sites: number,
    planeBytes: number,
    targets: Address,
    scratch: Address,
  ): void;
  countColumns(
    rows: Address,
    sites: number,
    planeBytes: number,
    masks: Address,
    ranges: Address,
    populations: number,
    columns: Address,
  ): void;
  gatherQuartet(
    p1: Address,
    p2: Address,
    p3: Address,
    outgroup: Address,
    sites: number,
    counts: Address,
    used: Address,
    first: number,
    step: number,
  ): number;
  expandColumn(
    column: Address,
    outgroup: Address,
    sites: number,
    byOutgroup: boolean,
    tile: Address,
  ): number;
  addAffinities: TrioKernel;
  addTrioSums: TrioKernel;
  addWholeAffinities: WholeTileKernel;
  addWholeSums: WholeTileKernel;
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

/** A fresh instance. Its memory is freed with it, so each user takes its own. */
export function loadKernels(): Kernels {
  return new Wasm<Exports>(kernelsUrl);
}
