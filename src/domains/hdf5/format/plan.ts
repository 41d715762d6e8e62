/**
 * A structure that may be huge, such as a B-tree, is read by a plan: a generator that asks for a level
 * of it at a time. The same plan runs at once for a small one, and with overlapped reads for a large one.
 */
import { corrupt, type Geometry } from "./cursor";
import type { Reader } from "./reader";

export interface Batch {
  addresses: readonly number[];
  /** Called for each address, in any order, and perhaps more than once. */
  parse(reader: Reader, index: number): void;
}

export type Plan<Result> = Generator<Batch, Result, void>;

export function runNow<Result>(reader: Reader, plan: Plan<Result>): Result {
  for (let step = plan.next(); ; step = plan.next()) {
    if (step.done) return step.value;
    const { addresses, parse } = step.value;
    for (let index = 0; index < addresses.length; index++) parse(reader, index);
  }
}

export function* readEach<Result>(
  addresses: readonly number[],
  parse: (reader: Reader, index: number) => Result,
): Plan<Result[]> {
  const results: Result[] = Array(addresses.length);
  yield { addresses, parse: (reader, index) => void (results[index] = parse(reader, index)) };
  return results;
}

export function readItems<Item extends { address: number }, Result>(
  items: readonly Item[],
  parse: (reader: Reader, item: Item) => Result,
): Plan<Result[]> {
  const addresses = items.map(({ address }) => address);
  return readEach(addresses, (reader, index) => parse(reader, items[index]));
}

export function* readOne<Result>(
  address: number,
  parse: (reader: Reader, address: number) => Result,
): Plan<Result> {
  return (yield* readEach([address], (reader) => parse(reader, address)))[0];
}

/** `Array.flat` is many times slower. */
export function joined<Item>(lists: Item[][]): Item[] {
  if (lists.length === 1) return lists[0];
  const all: Item[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

/** A node that is reached twice would let a small file stand for an endless tree. */
export function checkDistinct(file: Geometry, nodes: readonly number[]): void {
  if (nodes.length < 2) return;
  const sorted = Float64Array.from(nodes).sort();
  const twice = sorted.find((address, index) => address === sorted[index + 1]);
  if (twice !== undefined) throw corrupt(file, twice, "an index reaches this node twice");
}

/** Thins out each level of a tree, and keeps count of how many items each survivor stands for. */
export class Sampler {
  scale = 1;

  constructor(readonly most = Infinity) {}

  /** One item from each of `most` even stretches, at a place that varies but is the same every run. */
  thin<Item>(items: Item[], most = this.most): Item[] {
    if (items.length <= most) return items;
    const stride = items.length / most;
    this.scale *= stride;
    return Array.from({ length: most }, (_, stretch) => {
      const [from, to] = [stretch, stretch + 1].map((edge) => Math.round(edge * stride));
      return items[from + ((Math.imul(stretch + 1, 0x9e3779b1) >>> 8) % (to - from))];
    });
  }
}

/** Keeps the start of each level. */
export class LeadingSampler extends Sampler {
  override thin<Item>(items: Item[], most = this.most): Item[] {
    if (items.length > most) this.scale *= items.length / most;
    return items.slice(0, most);
  }
}
