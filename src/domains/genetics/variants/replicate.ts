// Also valid AssemblyScript.
import { newArray } from "./arrays";

export interface Probe {
  enter(name: string): void;
  leave(): void;
}

export class Frequency {
  constructor(
    public derived: Float64Array,
    public called: Float64Array,
  ) {}
}

/** A matrix of sites by haplotypes: 1 for derived, 0 for ancestral, −1 for missing. */
export class Replicate {
  frequencyPasses: i32 = 0;
  /** A bit for each population whose frequency was asked for. */
  populationsAsked: i32 = 0;
  private known: Map<i32, Frequency> = new Map<i32, Frequency>();

  /** Population `p` has columns `bounds[p]` up to `bounds[p + 1]`. */
  constructor(
    private matrix: Int8Array,
    private sites: i32,
    private bounds: Int32Array,
    public probe: Probe,
    private remember: boolean,
  ) {}

  frequency(population: i32): Frequency {
    this.populationsAsked |= 1 << population;
    if (this.known.has(population)) return this.known.get(population) as Frequency;
    this.probe.enter("allele_frequency");
    const frequency = this.count(this.bounds[population], this.bounds[population + 1]);
    this.probe.leave();
    if (this.remember) this.known.set(population, frequency);
    return frequency;
  }

  private count(from: i32, to: i32): Frequency {
    this.frequencyPasses++;
    const matrix = this.matrix;
    const width = this.bounds[4];
    const frequency = new Frequency(newArray(this.sites), newArray(this.sites));
    for (let site = 0; site < this.sites; site++) {
      let sum: i32 = 0;
      let missing: i32 = 0;
      for (let at = site * width + from, end = site * width + to; at < end; at++) {
        const allele: i32 = matrix[at];
        sum += allele;
        missing -= allele >> 7;
      }
      const called: number = to - from - missing;
      const derived: number = sum + missing;
      frequency.called[site] = called;
      frequency.derived[site] = derived / called;
    }
    return frequency;
  }
}
