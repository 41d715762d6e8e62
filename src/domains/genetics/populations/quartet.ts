import { formatNames, quote } from "../../../report/format";
import type { PopulationMap } from "./map";

export const ROLES = ["P1", "P2", "P3", "O"] as const;
export type Role = (typeof ROLES)[number];

export const DEFAULT_TRIO = ["P1", "P2", "P3"];
export const DEFAULT_OUTGROUP = "Outgroup";
const LEAVE_OUT = "xxx";
const MOST_SPELLING_NOTES = 3;

/** The four populations under test, in the order of `ROLES`. */
export interface Quartet {
  names: string[];
  /** Indexes into the file's samples. */
  members: number[][];
}

export interface MapNotes {
  in_file_not_in_popmap: string[];
  in_popmap_not_in_file: string[];
  ignored_xxx: string[];
}

export interface Matched {
  /** The file's samples, by population. Populations with none in the file are listed too. */
  populations: Map<string, number[]>;
  notes: MapNotes;
}

export function matchSamples(samples: readonly string[], map: PopulationMap): Matched {
  const leftOut = (population?: string): boolean => population?.toLowerCase() === LEAVE_OUT;
  const populations = new Map<string, number[]>();
  for (const population of map.values()) if (!leftOut(population)) populations.set(population, []);
  for (const [index, sample] of samples.entries()) {
    if (map.has(sample)) populations.get(map.get(sample) as string)?.push(index);
  }
  const inFile = new Set(samples);
  const named = [...map.keys()];
  const notes = {
    in_file_not_in_popmap: samples.filter((sample) => !map.has(sample)),
    in_popmap_not_in_file: named.filter((name) => !inFile.has(name) && !leftOut(map.get(name))),
    ignored_xxx: named.filter((name) => leftOut(map.get(name))),
  };
  return { populations, notes };
}

/** The population with this name, or the only one that differs from it in case alone. */
export function resolve(name: string, known: readonly string[]): string | undefined {
  const alike = known.filter((other) => other.toLowerCase() === name.toLowerCase());
  return known.includes(name) ? name : alike.length === 1 ? alike[0] : undefined;
}

export function presentIn({ populations }: Matched): string[] {
  return [...populations].filter(([, members]) => members.length > 0).map(([name]) => name);
}

/** A slip in one row of a map would otherwise take its sample out of its population unnoticed. */
export function spellingNotes(names: readonly string[]): string[] {
  const alike = new Map<string, string[]>();
  for (const name of names) {
    const key = name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s_]|[.,;]+$/g, "");
    alike.set(key, [...(alike.get(key) ?? []), name]);
  }
  return [...alike.values()]
    .filter((group) => group.length > 1)
    .slice(0, MOST_SPELLING_NOTES)
    .map(
      (group) =>
        `The populations ${formatNames(group)} differ only in spelling, and were kept apart.`,
    );
}

export function hasDefaultNames(trio: readonly string[]): boolean {
  return trio.every((name, role) => name.toUpperCase() === DEFAULT_TRIO[role]);
}

/** The quartet, or else a sentence on what stands in the way. */
export function chooseQuartet(
  { populations, notes }: Matched,
  choice: { trio?: string[]; outgroup?: string },
): Quartet | string {
  const present = presentIn({ populations, notes });
  if (present.length === 0) {
    return `no sample of the map is in the genotype file. The map has ${formatNames(notes.in_popmap_not_in_file, 3)}; the file has ${formatNames(notes.in_file_not_in_popmap, 3)}.`;
  }
  const wanted = [...(choice.trio ?? DEFAULT_TRIO), choice.outgroup ?? DEFAULT_OUTGROUP];
  const names = wanted.map((name) => resolve(name, [...populations.keys()]) ?? name);
  const unknown = names.filter((name) => !populations.has(name));
  if (unknown.length > 0) {
    const advice =
      present.length < 4
        ? "The statistics need four."
        : "Choose the trio and the outgroup among them.";
    return `the map has no population ${formatNames(unknown)}; it has ${formatNames(present, 12)}. ${advice}`;
  }
  const empty = names.find((name) => !present.includes(name));
  if (empty !== undefined) {
    return `no sample of population ${quote(empty)} is in the genotype file. Not found there: ${formatNames(notes.in_popmap_not_in_file)}.`;
  }
  if (new Set(names).size < 4)
    return "the trio and the outgroup must be four different populations.";
  return { names, members: names.map((name) => populations.get(name) ?? []) };
}
