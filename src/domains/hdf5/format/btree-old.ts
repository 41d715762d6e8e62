/** The B-tree of version 1, which indexes an old group's members and an old dataset's chunks. */
import { NOWHERE, type Cursor, type Geometry } from "./cursor";
import { checkDistinct, joined, type Plan, type Sampler } from "./plan";
import type { Reader } from "./reader";

interface OldTree<Entry> {
  root: number;
  /** 0 for a group's, 1 for a dataset's. */
  type: number;
  keyBytes: number;
  /** Reads a key and the child after it. */
  entry(cursor: Cursor): Entry;
}

const WHAT = "a B-tree node";

/** The one child of a group's tree that has only one, or else NOWHERE. */
export function soleChild(reader: Reader, root: number): number {
  const { addressBytes, lengthBytes } = reader.file;
  const cursor = reader.upTo(root, 8 + 3 * addressBytes + lengthBytes, WHAT).expect("TREE");
  const isLowestOfGroup = cursor.u16() === 0;
  if (!isLowestOfGroup || cursor.u16() !== 1) return NOWHERE;
  return cursor.skip(2 * addressBytes + lengthBytes).pointer();
}

/** The entries of the lowest level, in order. */
export function* readOldTree<Entry>(
  file: Geometry,
  tree: OldTree<Entry>,
  sampler: Sampler,
  mostNodes: number,
): Plan<Entry[]> {
  const prefixBytes = 8 + 2 * file.addressBytes;
  const entryBytes = tree.keyBytes + file.addressBytes;
  let addresses = [tree.root];
  let level = -1;
  let lower: number[][] = [];
  const leaves: Entry[][] = [];

  function parse(reader: Reader, index: number): void {
    const prefix = reader.at(addresses[index], prefixBytes, WHAT).expect("TREE");
    const [type, own, count] = [prefix.u8(), prefix.u8(), prefix.u16()];
    if (level < 0) level = own;
    if (type !== tree.type || own !== level) throw prefix.fault(`${WHAT} is out of place`);
    const cursor = reader.at(addresses[index] + prefixBytes, count * entryBytes, WHAT);
    if (level === 0) {
      const entries: Entry[] = (leaves[index] = []);
      while (cursor.left > 0) entries.push(tree.entry(cursor));
    } else {
      const children: number[] = (lower[index] = []);
      while (cursor.left > 0) children.push(cursor.skip(tree.keyBytes).pointer());
    }
  }

  for (; ; level--) {
    yield { addresses, parse };
    if (level === 0) return joined(leaves);
    addresses = sampler.thin(joined(lower), mostNodes);
    checkDistinct(file, addresses);
    lower = [];
  }
}
