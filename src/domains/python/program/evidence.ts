/** Joins what several processes saw of one line or one function. */
import { sum } from "../../../analysis/statistics";
import type { Calls, LineRecord, Observed, Place } from "../recording";

export const keyOfPlace = ({ file, line }: Place): string => `${line}:${file}`;

export function byPlace<Item extends Place>(
  items: readonly Item[],
  join: (same: Item[]) => Item,
): Map<string, Item> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOfPlace(item);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return new Map([...groups].map(([key, same]) => [key, join(same)]));
}

/** The busiest process's values stand for all. */
export function joinLines(same: LineRecord[]): LineRecord {
  const ascending = same.toSorted((a, b) => a.trips - b.trips);
  const values = new Map<string, Observed>();
  for (const [text, seen] of ascending.flatMap((each) => Object.entries(each.values))) {
    const { compared = 0, unchanged = 0, constant = true } = values.get(text) ?? {};
    values.set(text, {
      ...seen,
      compared: compared + seen.compared,
      unchanged: unchanged + seen.unchanged,
      constant: constant && seen.constant,
    });
  }
  return {
    ...same[0],
    runs: sum(same.map(({ runs }) => runs)),
    trips: sum(same.map(({ trips }) => trips)),
    estimated: same.some(({ estimated }) => estimated),
    values: Object.fromEntries(values),
    results: Object.fromEntries(ascending.flatMap(({ results }) => Object.entries(results))),
    spots: same.flatMap(({ spots }) => spots),
  };
}

export function joinCalls(same: Calls[]): Calls {
  const total = (of: (calls: Calls) => number): number => sum(same.map(of));
  return {
    ...same.reduce((a, b) => (b.seen > a.seen ? b : a)),
    sampled: same.some(({ sampled }) => sampled),
    seen: total(({ seen }) => seen),
    repeats: total(({ repeats }) => repeats),
    seconds: total(({ seconds = 0 }) => seconds),
    repeatSeconds: total(({ repeatSeconds = 0 }) => repeatSeconds),
    sameObjects: total(({ sameObjects }) => sameObjects),
    differed: total(({ differed }) => differed),
    mutated: total(({ mutated }) => mutated),
    opaque: total(({ opaque }) => opaque),
  };
}
