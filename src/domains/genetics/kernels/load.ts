import { Wasm } from "../../../io/wasm";
import kernelsUrl from "../assembly/index.wasm?url&inline";
import type { TwoBit } from "./calls";
import type { Stop } from "./parser-state";

type Address = number;
/** The columns, bits or tiles of four populations. */
export type Quartet = [p1: Address, p2: Address, p3: Address, outgroup: Address];
type Rows = [rows: Address, sites: number, planeBytes: number];
type Masks = [masks: Address, ranges: Address];
type Matrix = [alleles: Address, sites: number, width: number];
/** Where a kernel writes rows. */
type Target = [rows: Address, planeBytes: number];

type TrioKernel = (...args: [...Quartet, sites: number, sums: Address]) => void;
type WholeTileKernel = (
  ...args: [...Quartet, ba: Address, cb: Address, ac: Address, sums: Address]
) => void;

/** Each is documented where it is defined, in assembly/. */
interface Exports {
  parseVcfLines(
    state: Address,
    end: Address,
    samples: number,
    slots: number,
    rules: number,
    rows: Address,
    capacity: number,
    planeBytes: number,
    positions: Address,
    spans: Address,
  ): Stop;
  packRows(...args: [...Matrix, ...Target, flags: Address]): void;
  countAlleles(...args: [...Rows, ...Masks, counts: Address, used: Address]): number;
  packCalls(...args: [...Matrix, slots: number, ...Target]): number;
  unpackTwoBit(
    records: Address,
    sites: number,
    recordBytes: number,
    samples: number,
    coding: TwoBit,
    ...target: Target
  ): void;
  addHaplotype(alleles: Address, sites: number, haplotype: number, ...target: Target): void;
  moveBits(...args: [...Rows, targets: Address, scratch: Address]): void;
  countColumns(...args: [...Rows, ...Masks, populations: number, columns: Address]): void;
  gatherQuartet(
    ...args: [
      ...Quartet,
      sites: number,
      counts: Address,
      used: Address,
      first: number,
      step: number,
    ]
  ): number;
  markCalled(column: Address, sites: number, bits: Address): void;
  countUsed(...args: [...Quartet, sites: number]): number;
  findUsed(...args: [...Quartet, rank: number]): number;
  expandColumn(column: Address, outgroup: Address, byOutgroup: boolean, tile: Address): void;
  addAffinities: TrioKernel;
  addTrioSums: TrioKernel;
  addWholeAffinities: WholeTileKernel;
  addWholeSums: WholeTileKernel;
  countPlane(plane: Address, sites: number, planeBytes: number): number;
  totalCounts(counts: Address, sites: number, totals: Address): void;
  addSums(counts: Address, sites: number, byOutgroup: boolean, sums: Address): void;
  sumMatrix(...args: [...Matrix, ...Target, ...Masks, sums: Address]): void;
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
