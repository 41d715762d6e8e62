/** Lists a group, in any of its three formats. */
import { readNewTree, readTreeHeader } from "./btree-new";
import { readOldTree, soleChild } from "./btree-old";
import { lookup3 } from "./checksum";
import { corrupt, NOWHERE, type Cursor, type Geometry } from "./cursor";
import { readHeapId, readHeapMap, type Place } from "./fractal-heap";
import { readLink, type Link, type Target } from "./link";
import { readNameHeap } from "./names";
import type { Group, MemberStore } from "./objects";
import { checkDistinct, readEach, readItems, readOne, runNow, Sampler, type Plan } from "./plan";
import type { Reader } from "./reader";

/** In columns, sorted by name, since there may be millions. */
export interface Members {
  names: string[];
  /** NOWHERE for a member that has a target instead. */
  addresses: number[];
  targets: Map<number, Target> | undefined;
  /** More than are listed, if they were sampled; in the old format it is then an estimate. */
  total: number;
  /** About how much of the file the list takes. */
  bytes: number;
}

type Store<Format> = Extract<MemberStore, { format: Format }>;

const SOFT_LINK = 2;
const MAX_NAME_BYTES = 2 ** 20;
/** A heap is read whole for more names than this, if it is not much larger than they are. */
const FEW_NAMES = 64;
const HEAP_BYTES_A_NAME = 256;
const MAX_WHOLE_HEAP_BYTES = 2 ** 27;
/** With the library's default settings. */
const OLD_NODE_BYTES = { tree: 544, symbols: 328 };

function readName(reader: Reader, { names, heapBytes }: Store<"old">, address: number): string {
  const room = Math.min(names + heapBytes - address, MAX_NAME_BYTES);
  for (let length = 64; ; length *= 16) {
    const name = reader.at(address, Math.min(length, room), "a name").terminatedText();
    if (name !== null) return name;
    if (length >= room) throw corrupt(reader.file, address, "a name has no end");
  }
}

/** Calls `add` with the address of each member's name, then of its header or, negated, of a soft link's path. */
function readSymbols(
  reader: Reader,
  store: Store<"old">,
  address: number,
  add: (name: number, object: number) => void,
): void {
  const { addressBytes, lengthBytes } = reader.file;
  const what = "a list of members";
  const count = reader.at(address, 8, what).expect("SNOD").skip(2).u16();
  const cursor = reader.at(address + 8, count * (lengthBytes + addressBytes + 24), what);
  while (cursor.left > 0) {
    const name = cursor.length();
    const header = cursor.address();
    const isSoft = cursor.u32() === SOFT_LINK;
    const path = cursor.skip(4).u32();
    if (name >= store.heapBytes || (isSoft ? path >= store.heapBytes : header === NOWHERE)) {
      throw cursor.fault("a member has no name or no object");
    }
    add(store.names + name, isSoft ? -(store.names + path) : header);
    cursor.skip(12);
  }
}

/** Reads a member's name and, for a soft link, its target. */
function readMemberName(
  reader: Reader,
  store: Store<"old">,
  members: Members,
  index: number,
  name: number,
): void {
  members.names[index] = readName(reader, store, name);
  if (members.addresses[index] >= NOWHERE) return;
  const path = readName(reader, store, -members.addresses[index]);
  (members.targets ??= new Map()).set(index, { path });
  members.addresses[index] = NOWHERE;
}

function oldBytes({ heapBytes }: Store<"old">, nodes: number): number {
  return heapBytes + OLD_NODE_BYTES.tree + nodes * OLD_NODE_BYTES.symbols;
}

function listNode(reader: Reader, store: Store<"old">, node: number): Members {
  const bytes = oldBytes(store, 1);
  const members: Members = { names: [], addresses: [], targets: undefined, total: 0, bytes };
  readSymbols(reader, store, node, (name, object) => {
    members.addresses.push(object);
    readMemberName(reader, store, members, members.total++, name);
  });
  return members;
}

function unzip(lists: readonly number[][]): [number[], number[]] {
  const length = lists.reduce((sum, pairs) => sum + pairs.length / 2, 0);
  const columns: [number[], number[]] = [Array(length), Array(length)];
  const [first, second] = columns;
  let row = 0;
  lists.forEach((pairs) => {
    for (let at = 0; at < pairs.length; at += 2, row++) {
      first[row] = pairs[at];
      second[row] = pairs[at + 1];
    }
  });
  return columns;
}

/** Returns the members that are still to be read. */
function fillNames(
  members: Members,
  names: number[],
  nameAt?: (address: number) => string | undefined,
): number[] {
  const left: number[] = [];
  for (let index = 0; index < names.length; index++) {
    const name = nameAt?.(names[index]);
    if (name === undefined || members.addresses[index] < NOWHERE) left.push(index);
    else members.names[index] = name;
  }
  return left;
}

function* listOld(file: Geometry, store: Store<"old">, sampler: Sampler): Plan<Members> {
  const keyBytes = file.lengthBytes;
  const entry = (cursor: Cursor): number => cursor.skip(keyBytes).pointer();
  const tree = { root: store.tree, type: 0, keyBytes, entry };
  const found = yield* readOldTree(file, tree, sampler, Math.ceil(sampler.most / 32));
  const nodes = sampler.thin(found, Math.ceil(sampler.most / 4));
  checkDistinct(file, nodes);
  const [names, addresses] = unzip(
    yield* readEach(nodes, (reader, index) => {
      const pairs: number[] = [];
      readSymbols(reader, store, nodes[index], (name, object) => pairs.push(name, object));
      return pairs;
    }),
  );
  const members: Members = {
    names: Array(names.length),
    addresses,
    targets: undefined,
    total: Math.round(names.length * sampler.scale),
    bytes: oldBytes(store, nodes.length * sampler.scale),
  };
  const isHeapRead =
    names.length > FEW_NAMES &&
    store.heapBytes < Math.min(names.length * HEAP_BYTES_A_NAME, MAX_WHOLE_HEAP_BYTES);
  const nameAt = isHeapRead ? yield* readNameHeap(store.names, store.heapBytes) : undefined;
  const left = fillNames(members, names, nameAt);
  yield {
    addresses: left.map((index) => names[index]),
    parse: (reader, at) => readMemberName(reader, store, members, left[at], names[left[at]]),
  };
  return members;
}

/** As the library sorts, by UTF-8. JavaScript's own order differs for characters past U+FFFF. */
function compareText(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

function sortedByName(links: Link[], total: number, bytes: number): Members {
  const members: Members = { names: [], addresses: [], targets: undefined, total, bytes };
  for (const { name, address, target } of links.sort((a, b) => compareText(a.name, b.name))) {
    if (target) (members.targets ??= new Map()).set(members.names.length, target);
    members.names.push(name);
    members.addresses.push(address);
  }
  return members;
}

/** A partial list with one more member of the group, which is taken from another list. */
export function withMember(some: Members, other: Members, index: number): Members {
  const linkAt = ({ names, addresses, targets }: Members, at: number): Link => ({
    name: names[at],
    address: addresses[at],
    target: targets?.get(at),
  });
  const links = some.names.map((_, at) => linkAt(some, at));
  return sortedByName([...links, linkAt(other, index)], some.total, some.bytes);
}

/** With `only`, just those whose names have that hash. */
function* listDense(store: Store<"dense">, sampler: Sampler, only?: number): Plan<Members> {
  const heap = yield* readHeapMap(store.heap);
  const tree = yield* readOne(store.tree, readTreeHeader);
  const entry = (record: Cursor): Place & { hash: number } => {
    const hash = record.u32();
    const { address, length } = readHeapId(heap, record);
    return { address, length, hash };
  };
  const mostNodes = store.count <= sampler.most ? Infinity : Math.ceil(sampler.most / 16);
  const side = only === undefined ? undefined : ({ hash }: { hash: number }): number => hash - only;
  const places = sampler.thin(yield* readNewTree(tree, entry, sampler, mostNodes, side));
  const links = yield* readItems(places, (reader, { address, length, hash }) =>
    readLink(reader.at(address, length, "a link"), hash),
  );
  const heapBytes = heap.blocks.reduce((bytes, { length }) => bytes + length, 0);
  return sortedByName(links, store.count, heapBytes + store.count * tree.recordBytes);
}

/** Of a group with far more than `most` members, about that many. */
export function* listMembers(
  file: Geometry,
  { store }: Group,
  most: number | Sampler = Infinity,
): Plan<Members> {
  if (store.format === "compact") return sortedByName(store.links, store.links.length, 0);
  const sampler = most instanceof Sampler ? most : new Sampler(most);
  return yield* store.format === "old" ? listOld(file, store, sampler) : listDense(store, sampler);
}

/** For a narrow group. Most have a single node of members, which takes less time to read than to plan. */
export function listAtOnce(reader: Reader, group: Group): Members {
  const { store } = group;
  if (store.format === "old") {
    const node = soleChild(reader, store.tree);
    if (node !== NOWHERE) return listNode(reader, store, node);
  }
  return runNow(reader, listMembers(reader.file, group));
}

/** Each key of a node is the last name below the child before it. */
function findOld(reader: Reader, store: Store<"old">, name: string): Members {
  const { addressBytes, lengthBytes } = reader.file;
  const what = "a B-tree node";
  let address = store.tree;
  for (let above = Infinity; above > 0;) {
    const prefix = reader.at(address, 8, what).expect("TREE\0");
    const [level, count] = [prefix.u8(), prefix.u16()];
    if (level >= above) throw prefix.fault(`${what} is out of place`);
    const first = address + 8 + 2 * addressBytes + lengthBytes;
    const cursor = reader.at(first, count * (addressBytes + lengthBytes), what);
    const children = Array.from({ length: count }, () => [cursor.pointer(), cursor.length()]);
    let [low, high] = [0, count];
    while (low < high) {
      const middle = (low + high) >> 1;
      const last = readName(reader, store, store.names + children[middle][1]);
      if (compareText(name, last) <= 0) high = middle;
      else low = middle + 1;
    }
    if (low === count) return sortedByName([], 0, 0);
    [address, above] = [children[low][0], level];
  }
  return listNode(reader, store, address);
}

/** Some of a group's members, among which is the one called `name` if there is one. */
export function* membersNear(file: Geometry, group: Group, name: string): Plan<Members> {
  const { store } = group;
  if (store.format === "old") {
    return yield* readOne(store.tree, (reader) => findOld(reader, store, name));
  }
  if (store.format === "compact") return yield* listMembers(file, group);
  const bytes = new TextEncoder().encode(name);
  return yield* listDense(store, new Sampler(), lookup3(bytes, 0, bytes.length));
}

/** A guess from the header alone, to tell narrow groups from wide ones. */
export function estimateMembers({ store }: Group): number {
  if (store.format === "old") return store.heapBytes / 24;
  return store.format === "dense" ? store.count : store.links.length;
}
