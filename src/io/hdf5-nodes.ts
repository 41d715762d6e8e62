/** h5wasm loads lazily, so its classes are not at hand for `instanceof`. */
import type { Dataset, Entity, Group } from "h5wasm";

const MOST_VISITED = 2000;

const typeOf = (node: Entity | null): unknown => node && "type" in node && node.type;

const isGroup = (node: Entity | null): node is Group => typeOf(node) === "Group";
const isDataset = (node: Entity | null): node is Dataset => typeOf(node) === "Dataset";

function nodeAt(parent: Group, path: string): Entity | null {
  let node: Entity | null = parent;
  // The library throws on a path whose middle is missing, so go one step at a time.
  for (const name of path.split("/").filter(Boolean)) {
    node = isGroup(node) && node.get_type(`${node.path}/${name}`) >= 0 ? node.get(name) : null;
  }
  return node;
}

export function groupAt(parent: Group, path: string): Group | null {
  const node = nodeAt(parent, path);
  return isGroup(node) ? node : null;
}

export function datasetAt(parent: Group, path: string): Dataset | null {
  const node = nodeAt(parent, path);
  return isDataset(node) ? node : null;
}

/** The datasets at any depth. In a file of very many objects the search is not `complete`. */
export function datasetsIn(root: Group): { datasets: Dataset[]; complete: boolean } {
  const groups = [root];
  const datasets: Dataset[] = [];
  let visited = 0;
  for (const group of groups) {
    for (const name of group.keys()) {
      if (++visited > MOST_VISITED) return { datasets, complete: false };
      const member = group.get(name);
      if (isGroup(member)) groups.push(member);
      else if (isDataset(member)) datasets.push(member);
    }
  }
  return { datasets, complete: true };
}
