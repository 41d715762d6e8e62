import { bytesOf, chunkBytesOf, costOf } from "../../../hdf5/cost";
import { functionsReached } from "../../program/callers";
import { indexesOf, isEllipsis, stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import { withKeywords } from "../../syntax/arguments";
import { codeOf, insertBefore } from "../../syntax/edit";
import { calledName, rangeOf } from "../../syntax/imports";
import { argumentOf, contains, descendants, enclosingLoops, is, same } from "../../syntax/query";
import { freshName, variableOf } from "../../syntax/scopes";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { offer, refuse, rewriteOf } from "../draft";
import { isReopened, isRepeated, lookupsOf, openingOf, regionOf, type Read } from "../hdf5/calls";
import { isDataset, isLookup, loopToLeave, nameFor } from "../hdf5/handles";
import { remembering } from "../hdf5/remembering";
import { copying, hoisted, readWhole, throughFunction } from "./in-memory";
import { rangesOf } from "./pattern";
import { MOST_BYTES_HELD, type Pattern } from "./rule";

const MOST_DATASETS_HELD = 64;
const BLOCK_BYTES = 2 ** 27;
/** HDF5 advises a prime, far above the number of chunks in the cache. */
const CACHE_SLOTS = 100_003;

/** The expressions that a region reads values from. */
export function datasetsIn(program: Program, region: readonly Node[]): Expression[] {
  return descendants(region, "Name", "Attribute", "Subscript").filter((node) => {
    const parent = node.parent!;
    const isRead = is(parent, "Subscript")
      ? parent.value === node && !isLookup(program, parent)
      : is(parent, "For", "comprehension") ||
        /^(?:enumerate|zip|numpy\.(?:as)?array)$/.test(calledName(parent) ?? "");
    return isRead && node.ctx === "load" && isDataset(program, node);
  });
}

/** Whether the loops that a read could leave store only into what is known to be in memory. */
function isUntouched(program: Program, node: Expression): boolean {
  const loop = loopToLeave(program, node);
  if (!loop || functionsReached(program, loop).size > 0) return false;
  return descendants(loop, "Subscript", "Attribute").every((each) =>
    is(each, "Attribute")
      ? !/^(?:resize|write_direct\w*|refresh)$/.test(each.attr)
      : each.ctx === "load" ||
        /^(?:array|list|dict)$/.test(program.valueOf(each.value)?.kind ?? ""),
  );
}

function once(program: Program, reads: readonly Read[], nodes: Expression[]): Rewrite | null {
  const distinct = nodes.filter((node, at) => nodes.findIndex((other) => same(other, node)) === at);
  if (distinct.length * Math.max(...reads.map(bytesOf)) > MOST_BYTES_HELD) return null;
  const taken: string[] = [];
  // A file that is open for writing may change until the loop begins.
  const read = reads.some(({ isWritable }) => isWritable) ? hoisted : readWhole;
  const changes = distinct.flatMap((node) => read(program, node, taken) ?? []);
  return changes.length > 0
    ? rewriteOf("Read the dataset once, and index the array", ...changes)
    : null;
}

/** For a function that looks the dataset up each time that it is called. */
function remembered(program: Program, reads: readonly Read[], nodes: Expression[]): Rewrite | null {
  const most = Math.min(
    MOST_DATASETS_HELD,
    Math.floor(MOST_BYTES_HELD / Math.max(...reads.map(bytesOf))),
  );
  const isOpenedOften = lookupsOf(program).some((each) => each.of === "file" && isRepeated(each));
  if (most < nodes.length || isOpenedOften || reads.some(({ isWritable }) => isWritable))
    return null;
  const name = freshName(nodes[0], "read_once");
  const changes = nodes.flatMap((node) => throughFunction(program, node, name) ?? []);
  if (changes.length === 0) return null;
  const [{ at }] = changes;
  const edits = remembering(at, name, "group, name", "return group[name][()]", most);
  return rewriteOf("Read each dataset once, and keep the array", { at, edits }, ...changes);
}

/** For a loop that counts from 0 along one axis. */
function inBlocks(program: Program, read: Read, node: Expression): Rewrite | null {
  const selection = node.parent;
  if (!is(selection, "Subscript")) return null;
  const indexes = indexesOf(selection);
  for (const loop of enclosingLoops(node).toReversed()) {
    if (!is(loop, "For") || !is(loop.target, "Name")) continue;
    const [bounds, { id }] = [rangeOf(loop), loop.target];
    const axis = indexes.findIndex((index) => same(index, loop.target));
    const isCounter = variableOf(id, loop).definitions.every((each) => !contains(loop.body, each));
    if (!bounds || bounds.start || !isCounter || axis < 0 || indexes.some(isEllipsis)) continue;
    if (!contains(loopToLeave(program, node) ?? [], loop)) continue;
    const fitting = Math.floor((BLOCK_BYTES * read.shape[axis]) / bytesOf(read));
    const side = read.chunks?.[axis] ?? 1;
    const length = fitting < side ? fitting : fitting - (fitting % side);
    if (length < 2) continue;
    const block = freshName(node, `${nameFor(node, "data")}_block`);
    const slices = `${":, ".repeat(axis)}${id} : ${id} + ${length}`;
    const fetch = `if ${id} % ${length} == 0:\n\t${block} = ${codeOf(node)}[${slices}]`;
    const edits = [
      ...insertBefore(loop.body[0], fetch),
      replaceExpression(node, block),
      replaceExpression(indexes[axis], `${id} % ${length}`),
    ];
    return rewriteOf("Read the dataset in blocks", { at: node, edits }, ...copying(program, node));
  }
  return null;
}

function largerCache(program: Program, read: Read): Rewrite | null {
  const opening = openingOf(program, read);
  if (!opening || read.filters.length === 0 || isReopened(read)) return null;
  if (["rdcc_nbytes", "rdcc_nslots"].some((each) => argumentOf(opening, null, each))) return null;
  // Reads that jump about gain only from a cache that holds everything.
  const whole = bytesOf(read) <= MOST_BYTES_HELD / 2 ? bytesOf(read) : 0;
  const bytes = Math.max(whole, costOf(read, rangesOf(read)).touched) + chunkBytesOf(read);
  const megabytes = 2 ** Math.ceil(Math.log2(bytes / 2 ** 20));
  if (megabytes * 2 ** 20 > MOST_BYTES_HELD || bytes <= read.cacheBytes) return null;
  const keywords = { rdcc_nbytes: `${megabytes} << 20`, rdcc_nslots: String(CACHE_SLOTS) };
  return rewriteOf("Give the file a chunk cache that holds what is read", {
    at: opening,
    edits: withKeywords(opening, keywords),
  });
}

function fromMemory(program: Program, reads: readonly Read[]): Rewrite {
  const isMixed = ({ axes }: Read): boolean =>
    ["index", "list"].every((kind) => axes.some(({ by }) => by === kind));
  const nodes = datasetsIn(program, regionOf(reads));
  if (
    reads.some(({ isWritable }) => isWritable) &&
    !nodes.every((node) => isUntouched(program, node))
  )
    refuse("The file is open for writing, so the dataset may change between reads.");
  const namesField = ({ parent }: Node): boolean =>
    is(parent, "Subscript") &&
    is(parent.slice, "Tuple") &&
    indexesOf(parent).some((index) => stringOf(index) !== null);
  if (nodes.some(namesField)) refuse("NumPy takes no field's name among the indices.");
  if (reads.some(isMixed))
    refuse("NumPy orders the axes of such a selection differently from h5py.");
  const rewrite =
    nodes[0] &&
    (once(program, reads, nodes) ??
      inBlocks(program, reads[0], nodes[0]) ??
      remembered(program, reads, nodes));
  return rewrite ?? refuse("No one place was found where the dataset could be read instead.");
}

export function rewriteReads(program: Program, reads: readonly Read[], pattern: Pattern): Rewrites {
  const [read] = reads;
  if (pattern === "tiny-chunks" || (read.count === 1 && pattern !== "scattered"))
    return offer(() => refuse("The cost is in how the file is stored, so the file has to change."));
  return offer(
    () => fromMemory(program, reads),
    () => (pattern === "across" || pattern === "partial" ? largerCache(program, read) : null),
  );
}
