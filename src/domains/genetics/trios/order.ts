import { hasDefaultNames } from "../populations/names";
import { outsiderOf, type Kinship } from "../populations/tree";

export type TrioIndexes = [number, number, number];

const ORDERS: TrioIndexes[] = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];

/** Every three populations but the outgroup, in the order of their names. */
export function everyTrio(names: readonly string[], outgroup: number): TrioIndexes[] {
  const sorted = [...names.keys()]
    .filter((population) => population !== outgroup)
    .toSorted((a, b) => (names[a] < names[b] ? -1 : 1));
  return sorted.flatMap((first, i) =>
    sorted
      .slice(i + 1)
      .flatMap((second, j) =>
        sorted.slice(i + j + 2).map((third): TrioIndexes => [first, second, third]),
      ),
  );
}

/**
 * Dsuite's order, in which BBAA ≥ ABBA ≥ BABA. The three differ from each other as the pairs'
 * Σ (x − o)(y − o) do, and `affinities[i]` is that sum for the pair without member `i`.
 * Where a tree says which two are sisters, it is left to make ABBA ≥ BABA.
 */
export function orderTrio(
  trio: TrioIndexes,
  affinities: ArrayLike<number>,
  names: readonly string[],
  kinship?: Kinship,
): TrioIndexes {
  const orders = ORDERS.map((order) => {
    const members: TrioIndexes = [trio[order[0]], trio[order[1]], trio[order[2]]];
    return { order, members };
  });
  const named = orders.find(
    ({ members }) => !kinship && hasDefaultNames(members.map((each) => names[each])),
  );
  const outsider = kinship ? outsiderOf(trio, kinship) : null;
  const byPatterns = orders.find(
    ({ order: [p1, p2, p3] }) =>
      (outsider === null ? affinities[p3] >= affinities[p1] : p3 === outsider) &&
      affinities[p1] >= affinities[p2],
  );
  return (named ?? byPatterns ?? orders[0]).members;
}
