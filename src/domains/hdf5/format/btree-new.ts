/** The B-tree of version 2, which indexes a large group's names, many attributes, and some chunks. */
import { corrupt, NOWHERE, type Cursor, type Geometry } from "./cursor";
import { checkDistinct, joined, readEach, type Plan, type Sampler } from "./plan";
import type { Reader } from "./reader";

interface TreeHeader {
  file: Geometry;
  nodeBytes: number;
  recordBytes: number;
  depth: number;
  root: Node;
  records: number;
}

interface Node {
  address: number;
  records: number;
}

/** A signature, a version, a type and a checksum. */
const NODE_OVERHEAD = 10;
const MAX_DEPTH = 32;

/** The fewest bytes that can hold `value`. */
export function widthOf(value: number): number {
  return Math.floor(Math.log2(Math.max(1, value)) / 8) + 1;
}

export function readTreeHeader(reader: Reader, address: number): TreeHeader {
  const { file } = reader;
  const cursor = reader.at(address, 22 + file.addressBytes + file.lengthBytes, "a B-tree header");
  cursor.expect("BTHD").version(0);
  const [nodeBytes, recordBytes, depth] = [cursor.skip(1).u32(), cursor.u16(), cursor.u16()];
  const root = { address: cursor.skip(2).address(), records: cursor.u16() };
  const records = cursor.length();
  cursor.verify(address);
  if (recordBytes === 0 || depth > MAX_DEPTH || records * recordBytes > file.size) {
    throw corrupt(file, address, "a B-tree has an absurd size");
  }
  return { file, nodeBytes, recordBytes, depth, root, records };
}

/** A pointer holds its child's count of records and, higher up, the total below; widths are implied. */
function pointerWidths(tree: TreeHeader): { count: number; totals: number[] } {
  const { file, nodeBytes, recordBytes } = tree;
  let mostBelow = Math.floor((nodeBytes - NODE_OVERHEAD) / recordBytes);
  const count = widthOf(mostBelow);
  const totals = [0];
  for (let depth = 1; depth < tree.depth; depth++) {
    const pointer = file.addressBytes + count + totals[depth - 1];
    const most = Math.floor((nodeBytes - NODE_OVERHEAD - pointer) / (recordBytes + pointer));
    mostBelow = (most + 1) * mostBelow + most;
    totals.push(widthOf(mostBelow));
  }
  return { count, totals };
}

/**
 * The records, in no useful order. Where the sampler thins the tree, only some. With `side`, which is
 * negative for records before those sought and positive after them, only those.
 */
export function* readNewTree<Entry>(
  tree: TreeHeader,
  entry: (record: Cursor) => Entry,
  sampler: Sampler,
  mostNodes: number,
  side?: (entry: Entry) => number,
): Plan<Entry[]> {
  const widths = pointerWidths(tree);
  const found: Entry[][] = [];
  let nodes = tree.root.address === NOWHERE ? [] : [tree.root];
  for (let depth = tree.depth; nodes.length > 0; depth--) {
    const addresses = nodes.map(({ address }) => address);
    checkDistinct(tree.file, addresses);
    const level = yield* readEach(addresses, (reader, index) => {
      const { address, records } = nodes[index];
      const cursor = reader.upTo(address, tree.nodeBytes, "a B-tree node");
      cursor.expect(depth === 0 ? "BTLF" : "BTIN").skip(2);
      const block = cursor.take(records * tree.recordBytes);
      const children = Array.from({ length: depth === 0 ? 0 : records + 1 }, () => {
        const child = { address: cursor.pointer(), records: cursor.uint(widths.count) };
        cursor.skip(widths.totals[depth - 1]);
        return child;
      });
      cursor.verify(address);
      const entries = Array.from({ length: records }, () => entry(block.take(tree.recordBytes)));
      if (!side) return { entries, children };
      const sides = [-1, ...entries.map(side), 1];
      return {
        entries: entries.filter((each) => side(each) === 0),
        children: children.filter((_, at) => sides[at] <= 0 && sides[at + 1] >= 0),
      };
    });
    for (const { entries } of level) found.push(entries);
    nodes = sampler.thin(joined(level.map(({ children }) => children)), mostNodes);
  }
  return joined(found);
}
