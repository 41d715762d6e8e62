/** A slip in one row of a map would take its sample out of its population unnoticed. */
import type { PopulationMap } from "./map";
import { LEAVE_OUT } from "./names";

function keyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\p{Cf}]|[.,;:]+$|(?<=\p{L})[-.]/gu, "");
}

/** The populations of these samples whose names differ only in spelling, the commonest first. */
export function spelledAlike(map: PopulationMap, samples: readonly string[]): string[][] {
  const alike = new Map<string, Map<string, number>>();
  for (const sample of samples) {
    const name = map.get(sample) ?? LEAVE_OUT;
    const sizes = alike.get(keyOf(name)) ?? new Map<string, number>();
    alike.set(keyOf(name), sizes.set(name, (sizes.get(name) ?? 0) + 1));
  }
  alike.delete(LEAVE_OUT);
  return [...alike.values()]
    .filter(({ size }) => size > 1)
    .map((sizes) => [...sizes].toSorted(([, a], [, b]) => b - a).map(([name]) => name));
}

/** Each group takes its first spelling. */
export function mergeSpellings(map: PopulationMap, groups: readonly string[][]): PopulationMap {
  const usual = new Map(groups.flatMap((group) => group.map((name) => [name, group[0]] as const)));
  return new Map(Array.from(map, ([sample, name]) => [sample, usual.get(name) ?? name]));
}

/** Whether any of `chosen` is one of the group's spellings, or yet another. */
export function isAmong(group: readonly string[], chosen: readonly string[]): boolean {
  return chosen.some((name) => keyOf(name) === keyOf(group[0]));
}
