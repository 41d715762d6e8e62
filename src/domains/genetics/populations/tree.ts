/** A Newick tree of the populations, which says which two of a trio are sisters. */
import { formatCount, formatNames, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { firstRepeated } from "./names";

/** For each two populations, the branches that their paths from the outgroup have in common. */
export type Kinship = number[][];

interface Tree {
  /** Of each node; the root, which is the first, has −1. */
  parents: number[];
  tips: [name: string, node: number][];
}

/** A comment or blanks; a mark; a branch's length; a name in quotes; a plain name. */
const TOKEN = /\[[^\]]*\]|\s+|([(),;])|:\s*[^\s()[\],:;]*|'((?:[^']|'')*)'|([^()[\],:;'\r\n]+)/y;

function parseNewick(text: string, file: string): Tree {
  const tree: Tree = { parents: [-1], tips: [] };
  const { parents, tips } = tree;
  let [node, at, last] = [0, 0, ""];
  const fault = (cause: string): Error =>
    fileError(file, `character ${formatCount(at + 1)}`, cause);
  for (; at < text.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(text);
    if (!match) throw fault(`this is not a Newick tree: ${quote(text[at])} has no partner.`);
    const [, mark, quoted, plain] = match;
    const name = quoted?.replaceAll("''", "'") ?? plain?.trim();
    if (mark === undefined && name === undefined) continue;
    if (last === ";") throw fault("a second tree starts here. Give one tree.");
    const mayStartNode = last === "" || last === "(" || last === ",";
    if (mark === undefined) {
      // After a bracket it is a support value, or the name of a clade.
      if (mayStartNode) tips.push([name, node]);
      else if (last !== ")") throw fault(`a comma is missing before ${quote(name)}.`);
    } else if (mark === "(") {
      if (!mayStartNode) throw fault("a comma is missing before this bracket.");
      node = parents.push(node) - 1;
    } else if (mark !== ";") {
      if (node === 0) throw fault(`this ${quote(mark)} is outside the tree's brackets.`);
      node = mark === "," ? parents.push(parents[node]) - 1 : parents[node];
    } else if (node !== 0) break;
    last = mark ?? "name";
  }
  if (node !== 0) throw fault("the tree ends before its brackets are closed.");
  if (parents.length === 1) throw fault("this is not a Newick tree, such as ((A,B),C);");
  return tree;
}

/** The nodes from `node` up to the root. */
function lineage({ parents }: Tree, node: number): number[] {
  const nodes: number[] = [];
  for (; node >= 0; node = parents[node]) nodes.push(node);
  return nodes;
}

/**
 * The tree is rooted on the outgroup, so an unrooted one will do. Without it, its own root counts.
 * Tips that are not among `names` are passed over.
 */
export function readKinship(
  text: string,
  file: string,
  names: readonly string[],
  outgroup: number,
): Kinship {
  const tree = parseNewick(text, file);
  // Newick writes a blank as an underscore.
  const key = (name: string): string => name.replaceAll("_", " ");
  const wanted = new Set(names.map(key));
  const tips = tree.tips.filter(([name]) => wanted.has(key(name)));
  const repeated = firstRepeated(tips.map(([name]) => key(name)));
  if (repeated !== undefined) throw fileError(file, null, `it has ${quote(repeated)} twice.`);
  const nodes = new Map(tips.map(([name, node]) => [key(name), node]));
  const lacking = names.filter((name, index) => index !== outgroup && !nodes.has(key(name)));
  if (lacking.length > 0) {
    const cause = `the tree lacks ${formatNames(lacking)}. Its tips must be the populations; it has ${formatNames(tree.tips.map(([name]) => name))}.`;
    throw fileError(file, null, cause);
  }
  const paths = names.map((name) => new Set(lineage(tree, nodes.get(key(name)) ?? 0)));
  const distances = paths.map((first) =>
    paths.map((second) => {
      let shared = 0;
      for (const node of first) shared += Number(second.has(node));
      return first.size + second.size - 2 * shared;
    }),
  );
  const fromOutgroup = distances[outgroup];
  return distances.map((row, a) =>
    row.map((between, b) => (fromOutgroup[a] + fromOutgroup[b] - between) / 2),
  );
}

/** The place in `trio` of the one that is not a sister, or null where the tree leaves that open. */
export function outsiderOf([a, b, c]: readonly number[], kinship: Kinship): number | null {
  const without = [kinship[b][c], kinship[a][c], kinship[a][b]];
  const closest = Math.max(...without);
  return closest > Math.min(...without) ? without.indexOf(closest) : null;
}
