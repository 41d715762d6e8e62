import { Clade, Clades } from "./clades";

/** Positions are whole numbers up to this, so that sums of them are exact and quick. */
export const SEQUENCE: i64 = 1 << 40;

/** A stretch of an ancestor's sequence, and the sampled haplotypes that descend from it. */
class Segment {
  left: i64 = 0;
  right: i64 = 0;
  next: Segment | null = null;

  constructor(public clade: Clade) {}
}

/** There is no collector, so segments are used again. */
let spare: Segment | null = null;

function newSegment(left: i64, right: i64, clade: Clade): Segment {
  let segment = spare;
  if (segment) spare = segment.next;
  else segment = new Segment(clade);
  segment.left = left;
  segment.right = right;
  segment.clade = clade;
  segment.next = null;
  return segment;
}

/** Frees a segment, and returns the one after it. */
function release(segment: Segment): Segment | null {
  const next = segment.next;
  segment.next = spare;
  spare = segment;
  return next;
}

/** One ancestral chromosome: the stretches of it that the sample inherited, in order. */
export class Lineage {
  population: i32 = 0;
  private first: Segment | null = null;
  private last: Segment | null = null;

  constructor(public slot: i32) {}

  get isEmpty(): bool {
    return !this.first;
  }

  /** A crossover anywhere in it splits the lineage, gaps included. */
  get span(): i64 {
    const first = this.first;
    return first ? changetype<Segment>(this.last).right - first.left : 0;
  }

  append(left: i64, right: i64, clade: Clade): void {
    const last = this.last;
    if (last && last.right == left && last.clade === clade) {
      last.right = right;
      return;
    }
    const segment = newSegment(left, right, clade);
    if (last) last.next = segment;
    else this.first = segment;
    this.last = segment;
  }

  /** Moves what lies beyond `offset` to `other`, which is empty. It must be inside the span. */
  split(offset: i64, other: Lineage): void {
    let kept = changetype<Segment>(this.first);
    const point = kept.left + offset;
    for (let next = kept.next; next && next.left < point; next = kept.next) kept = next;
    let moved = kept.next;
    if (kept.right > point) {
      moved = newSegment(point, kept.right, kept.clade);
      moved.next = kept.next;
      kept.right = point;
    }
    other.first = moved;
    other.last = kept === this.last ? moved : this.last;
    kept.next = null;
    this.last = kept;
  }

  /**
   * Takes in all of `other`. Where the two overlap, their branches end and a common one begins,
   * unless that would be above all `haplotypes`. A branch's area is its length times the time at
   * which it ends, less the same for its beginning.
   */
  coalesce(other: Lineage, time: f64, clades: Clades, haplotypes: i32): void {
    let early = this.first;
    let late = other.first;
    const ownLast = changetype<Segment>(this.last);
    const otherLast = changetype<Segment>(other.last);
    // Whichever list outlasts the other ends the result.
    const end = ownLast.right > otherLast.right ? ownLast : otherLast;
    this.first = this.last = other.first = other.last = null;
    while (early && late) {
      const a: Segment = early.left <= late.left ? early : late;
      const b: Segment = early.left <= late.left ? late : early;
      late = b;
      if (a.right <= b.left) {
        early = this.adopt(a, b.left);
        continue;
      }
      if (a.left < b.left) this.append(a.left, b.left, a.clade);
      const right = min(a.right, b.right);
      const area = ((right - b.left) as f64) * time;
      a.clade.area += area;
      b.clade.area += area;
      if (a.clade.size + b.clade.size < haplotypes) {
        const common = clades.union(a.clade, b.clade);
        common.area -= area;
        this.append(b.left, right, common);
      }
      a.left = b.left = right;
      early = a.right == right ? release(a) : a;
      if (b.right == right) late = release(b);
    }
    const rest = early ? early : late;
    if (rest) this.attach(rest, end);
  }

  /** Takes over the segments from `first` on that end by `limit`, and returns the next. */
  private adopt(first: Segment, limit: i64): Segment | null {
    let last = first;
    let next = first.next;
    while (next && next.right <= limit) {
      last = next;
      next = last.next;
    }
    last.next = null;
    this.attach(first, last);
    return next;
  }

  private attach(first: Segment, last: Segment): void {
    this.append(first.left, first.right, first.clade);
    const second = release(first);
    if (!second) return;
    changetype<Segment>(this.last).next = second;
    this.last = last;
  }
}
