import { Clades } from "./clades";
import { Lineage, SEQUENCE } from "./lineage";
import { exponential, uniform } from "./random";
import { Weights } from "./weights";

const POPULATIONS = 4;
/** Keeps a worker's memory under a gigabyte, whatever the model. */
const MAX_CLADE_BYTES: usize = 1 << 29;
const CLADE_OVERHEAD_BYTES: usize = 96;

/** The sample's ancestors at one time, traced backwards by Hudson's algorithm. */
export class Ancestry {
  /** Generations before the sample was taken. */
  time: f64 = 0;
  haplotypes: i32 = 0;
  recombinations: f64 = 0;
  private members: Lineage[][] = [[], [], [], []];
  private spans: Weights = new Weights();
  /** By slot. The first `used` have been in this replicate, and `idle` lists those now empty. */
  private lineages: Lineage[] = [];
  private used: i32 = 0;
  private idle: Lineage[] = [];

  /** Rates are a generation: for a pair of lineages in one population, and for one unit of `SEQUENCE`. */
  constructor(
    public clades: Clades,
    private coalescenceRate: f64,
    private recombinationRate: f64,
  ) {}

  /** Only once the last replicate has run to its end, which leaves every lineage empty. */
  restart(): void {
    this.time = this.recombinations = 0;
    this.haplotypes = this.used = this.idle.length = 0;
    this.clades.clear();
  }

  sample(population: i32, count: i32): void {
    for (let index = 0; index < count; index++) {
      const lineage = this.emptyLineage();
      lineage.append(0, SEQUENCE, this.clades.single(this.haplotypes++));
      this.settle(lineage, population);
    }
  }

  /** Each lineage of one population goes to another with this chance. */
  move(from: i32, to: i32, chance: f64): void {
    for (let index = this.members[from].length - 1; index >= 0; index--) {
      if (uniform() < chance) this.settle(this.take(from, index), to);
    }
  }

  /** Goes back to `end`, or until all has coalesced. False if it needs too much memory. */
  traceBack(end: f64): bool {
    const maxClades = (MAX_CLADE_BYTES / (this.clades.bytes + CLADE_OVERHEAD_BYTES)) as i32;
    while (this.clades.count < maxClades) {
      const splitting = this.recombinationRate * (this.spans.total as f64);
      let pairs: f64 = 0;
      for (let population = 0; population < POPULATIONS; population++) {
        pairs += this.pairsIn(population);
      }
      const rate = splitting + this.coalescenceRate * pairs;
      this.time += exponential() / rate;
      // With no event left to wait for, the time is infinite or NaN.
      if (!(this.time < end)) {
        this.time = end;
        return true;
      }
      const point = uniform() * rate;
      if (point < splitting) this.recombine();
      else this.coalesce((point - splitting) / this.coalescenceRate);
    }
    return false;
  }

  private pairsIn(population: i32): f64 {
    const count = this.members[population].length as f64;
    return 0.5 * count * (count - 1);
  }

  private recombine(): void {
    const total = this.spans.total;
    const slot = this.spans.find(min((uniform() * (total as f64)) as i64, total - 1));
    if (this.spans.remainder == 0) return;
    const lineage = this.lineages[slot];
    const other = this.emptyLineage();
    lineage.split(this.spans.remainder, other);
    this.spans.set(slot, lineage.span);
    this.settle(other, lineage.population);
    this.recombinations++;
  }

  /** `pair` counts through the pairs of every population. */
  private coalesce(pair: f64): void {
    for (let population = 0; population < POPULATIONS; population++) {
      pair -= this.pairsIn(population);
      if (pair >= 0) continue;
      const count = this.members[population].length;
      const lineage = this.take(population, (uniform() * count) as i32);
      const other = this.take(population, (uniform() * (count - 1)) as i32);
      lineage.coalesce(other, this.time, this.clades, this.haplotypes);
      this.settle(other, population);
      this.settle(lineage, population);
      return;
    }
  }

  private take(population: i32, index: i32): Lineage {
    const members = this.members[population];
    const lineage = members[index];
    members[index] = members[members.length - 1];
    members.pop();
    return lineage;
  }

  /** Puts a lineage that is in no population into one, or aside if it is empty. */
  private settle(lineage: Lineage, population: i32): void {
    this.spans.set(lineage.slot, lineage.span);
    lineage.population = population;
    (lineage.isEmpty ? this.idle : this.members[population]).push(lineage);
  }

  private emptyLineage(): Lineage {
    if (this.idle.length > 0) return this.idle.pop();
    if (this.used == this.lineages.length) this.lineages.push(new Lineage(this.used));
    return this.lineages[this.used++];
  }
}
