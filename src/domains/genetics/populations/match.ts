/** Finds the samples of a genotype file in a population map. */
import type { MapNotes } from "../answer";
import type { PopulationMap } from "./map";
import { LEAVE_OUT } from "./names";

export interface Matched {
  /** The file's samples, by population. Populations with none in the file are listed too. */
  populations: Map<string, number[]>;
  notes: MapNotes;
}

export function matchSamples(samples: readonly string[], map: PopulationMap): Matched {
  const leftOut = (population?: string): boolean =>
    population?.toLowerCase().replace(/\.$/, "") === LEAVE_OUT;
  const populations = new Map<string, number[]>();
  for (const population of map.values()) if (!leftOut(population)) populations.set(population, []);
  for (const [index, sample] of samples.entries()) {
    const population = map.get(sample);
    if (population !== undefined) populations.get(population)?.push(index);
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

export function presentIn({ populations }: Matched): string[] {
  return [...populations].filter(([, members]) => members.length > 0).map(([name]) => name);
}

/** Members are indexes into the file's samples. */
export type Groups = [name: string, members: number[]][];

/** Samples named like "Mala_07" or "CEU12" grouped by what comes before their number. */
export function groupByPrefix(samples: readonly string[]): Groups {
  const groups = new Map<string, number[]>();
  for (const [index, sample] of samples.entries()) {
    const prefix =
      /^(.+)[_.-][^_.-]+$/.exec(sample)?.[1] ?? /^(.*\D)\d+$/.exec(sample)?.[1] ?? sample;
    const members = groups.get(prefix) ?? [];
    groups.set(prefix, members);
    members.push(index);
  }
  // A group of one is named after its sample, and population names go into links.
  return [...groups].filter(([, members]) => members.length > 1);
}
