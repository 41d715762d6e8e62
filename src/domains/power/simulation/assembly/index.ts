/**
 * An exact coalescent with recombination, on a continuous sequence with infinitely many sites.
 *
 * It builds no trees. The statistics ask only which haplotypes carry each mutation, so it adds up
 * the area of the branches above each distinct set of haplotypes, and drops mutations on those.
 * An instance serves one model.
 */
import { Ancestry } from "./ancestry";
import { Clades } from "./clades";
import { SEQUENCE } from "./lineage";
import { exponential, seedStream } from "./random";

let current: Ancestry | null = null;
/** Pairs of words: the address of a set's bits, and the number of sites that show it. */
const patterns: u32[] = [];

function ancestry(): Ancestry {
  return changetype<Ancestry>(current);
}

/** Rates are a generation: for a pair of lineages, and over the whole sequence. */
export function configure(patternBytes: usize, coalescenceRate: f64, crossovers: f64): void {
  current = new Ancestry(new Clades(patternBytes), coalescenceRate, crossovers / (SEQUENCE as f64));
}

/** What follows depends on these two whole numbers alone, not on earlier replicates. */
export function beginReplicate(seed: f64, stream: f64): void {
  seedStream(seed as u64, stream as u64);
  ancestry().restart();
}

export function sample(population: i32, count: i32): void {
  ancestry().sample(population, count);
}

export function traceBack(end: f64): bool {
  return ancestry().traceBack(end);
}

export function move(from: i32, to: i32, chance: f64): void {
  ancestry().move(from, to, chance);
}

export function recombinations(): f64 {
  return ancestry().recombinations;
}

/** Runs a Poisson process along all the areas. Returns how many sets it hit. */
export function mutate(overTheSequence: f64): i32 {
  const rate = overTheSequence / (SEQUENCE as f64);
  const clades = ancestry().clades;
  patterns.length = 0;
  let wait = exponential();
  for (let index = 0; index < clades.count; index++) {
    const clade = clades.all[index];
    let sites: u32 = 0;
    for (wait -= rate * max(0, clade.area); wait < 0; wait += exponential()) sites++;
    if (sites == 0) continue;
    patterns.push(clade.bits as u32);
    patterns.push(sites);
  }
  return patterns.length / 2;
}

export function patternTable(): usize {
  return patterns.dataStart;
}
