import { formatCount, formatNames, quote } from "../../../report/format";
import type { Options } from "../params";
import { presentIn, type Matched } from "./match";
import { DEFAULT_OUTGROUP, DEFAULT_TRIO } from "./names";

/** With the outgroup. They make 198,485 trios. */
const MAX_POPULATIONS = 108;

/** The populations that are counted. The first four are a trio and the outgroup. */
export interface Design {
  names: string[];
  /** Indexes into the file's samples. */
  members: number[][];
  /** How many trios are tested: the first, or all. */
  trios: number;
  /** Whether the first trio keeps its order. */
  named: boolean;
}

/** The outgroup's index in a design. */
export const OUTGROUP = 3;

type Choice = Pick<Options, "trio" | "outgroup"> & { hasTree?: boolean };

export function countTrios(populations: number): number {
  return (populations * (populations - 1) * (populations - 2)) / 6;
}

/** The population with this name, or the only one that differs from it in case alone. */
function findPopulation(name: string, known: readonly string[]): string | undefined {
  const alike = known.filter((other) => other.toLowerCase() === name.toLowerCase());
  return known.includes(name) ? name : alike.length === 1 ? alike[0] : undefined;
}

/** The names of the trio and the outgroup, or else why they will not do. */
function chooseQuartet({ populations, notes }: Matched, choice: Choice): string[] | string {
  const present = presentIn({ populations, notes });
  if (present.length === 0) {
    return `no sample of the map is in the genotype file. The map has ${formatNames(notes.in_popmap_not_in_file, 3)}; the file has ${formatNames(notes.in_file_not_in_popmap, 3)}.`;
  }
  const wanted = [...(choice.trio ?? DEFAULT_TRIO), choice.outgroup ?? DEFAULT_OUTGROUP];
  const names = wanted.map((name) => findPopulation(name, [...populations.keys()]) ?? name);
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
  return names;
}

/** The design, or else why there is none. `keepAll` counts populations outside a named trio too. */
export function chooseDesign(matched: Matched, choice: Choice, keepAll: boolean): Design | string {
  const present = presentIn(matched);
  const outgroup = findPopulation(choice.outgroup ?? DEFAULT_OUTGROUP, present);
  const others = present.filter((name) => name !== outgroup).toSorted();
  const hasDefault = DEFAULT_TRIO.every((name) => findPopulation(name, others));
  const named = choice.trio !== undefined || (hasDefault && others.length === 3 && !choice.hasTree);
  if (!named && present.length >= 4 && outgroup === undefined) {
    return `there is no population ${formatNames([choice.outgroup ?? DEFAULT_OUTGROUP])}; there are ${formatNames(present, 12)}. Choose the outgroup among them, and a trio unless you want all.`;
  }
  if (!named && present.length > MAX_POPULATIONS) {
    return `all trios can be tested for at most ${MAX_POPULATIONS} populations, and there are ${formatCount(present.length)}. Choose a trio, or mark some samples xxx.`;
  }
  const trio = named || present.length < 4 ? choice.trio : others.slice(0, 3);
  const quartet = chooseQuartet(matched, { ...choice, trio });
  if (typeof quartet === "string") return quartet;

  const withRest = !named || (keepAll && present.length <= MAX_POPULATIONS);
  const rest = withRest ? others.filter((name) => !quartet.includes(name)) : [];
  const names = [...quartet, ...rest];
  return {
    names,
    members: names.map((name) => matched.populations.get(name) ?? []),
    trios: named ? 1 : countTrios(others.length),
    named,
  };
}
