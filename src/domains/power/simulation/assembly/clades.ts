import { scramble } from "./random";

/** A set of sampled haplotypes: those that would inherit a mutation on some branch. */
export class Clade {
  /** The sum of a random word for each member. Two sets share one with a chance of 2⁻⁶⁴. */
  key: u64 = 0;
  /** Length times generations of the branches above exactly this set. */
  area: f64 = 0;
  size: i32 = 0;
  nextInBucket: Clade | null = null;

  /** `bits` is the address of a bit for each haplotype. */
  constructor(public bits: usize) {}
}

/** Keeps each set once, so that neighbouring stretches with the same descendants can be joined. */
export class Clades {
  /** Those from `count` on are left over from an earlier replicate, for reuse. */
  all: Clade[] = [];
  count: i32 = 0;
  private buckets: StaticArray<Clade | null> = new StaticArray<Clade | null>(256);

  /** `bytes` is a multiple of 16. */
  constructor(public bytes: usize) {}

  clear(): void {
    this.count = 0;
    this.buckets.fill(null);
  }

  single(haplotype: i32): Clade {
    const clade = this.add(scramble(haplotype), 1);
    memory.fill(clade.bits, 0, this.bytes);
    store<u8>(clade.bits + (haplotype >> 3), 1 << ((haplotype & 7) as u8));
    return clade;
  }

  /** Of two sets with no member in common. */
  union(a: Clade, b: Clade): Clade {
    const key = a.key + b.key;
    let known = this.buckets[this.bucketOf(key)];
    while (known && known.key != key) known = known.nextInBucket;
    if (known) return known;
    const clade = this.add(key, a.size + b.size);
    for (let at: usize = 0; at < this.bytes; at += 16) {
      v128.store(clade.bits + at, v128.or(v128.load(a.bits + at), v128.load(b.bits + at)));
    }
    return clade;
  }

  private bucketOf(key: u64): i32 {
    return (key as i32) & (this.buckets.length - 1);
  }

  private file(clade: Clade): void {
    const bucket = this.bucketOf(clade.key);
    clade.nextInBucket = this.buckets[bucket];
    this.buckets[bucket] = clade;
  }

  private add(key: u64, size: i32): Clade {
    if (this.count == this.buckets.length) {
      this.buckets = new StaticArray<Clade | null>(4 * this.count);
      for (let index = 0; index < this.count; index++) this.file(this.all[index]);
    }
    if (this.count == this.all.length) this.all.push(new Clade(heap.alloc(this.bytes)));
    const clade = this.all[this.count++];
    clade.key = key;
    clade.size = size;
    clade.area = 0;
    this.file(clade);
    return clade;
  }
}
