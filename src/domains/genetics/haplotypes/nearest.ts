import { formatCount } from "../../../report/format";
import type { Answer, Differences } from "../answer";
import { formatOption } from "../options";
import type { Haplotypes } from "./check";
import { PAIRS, smallestSum, type PartialDistances } from "./distances";

/** The fewest differences between two populations' haplotypes, and why any is unknown. */
interface Nearest {
  differences: Differences;
  notes: string[];
}

export const NO_DIFFERENCES: Differences = { P1_P2: null, P1_P3: null, P2_P3: null };

function byPair(
  value: (pair: (typeof PAIRS)[number], index: number) => number | null,
): Differences {
  const [P1_P2, P1_P3, P2_P3] = PAIRS.map(value);
  return { P1_P2, P1_P3, P2_P3 };
}

/** The same differences for the trio's members in another order. */
export function reordered(differences: Differences, order: readonly number[]): Differences {
  return byPair(({ x, y }) => {
    const [low, high] = [order[x], order[y]].toSorted((a, b) => a - b);
    return differences[PAIRS[low + high - 1].name];
  });
}

/** An answer's differences, if it compared the haplotypes of these three populations in any order. */
export function differencesOf(
  { counts, trios: [{ P1, P2, P3 }] }: Answer,
  trio: readonly string[],
): Differences | undefined {
  const order = trio.map((name) => [P1, P2, P3].indexOf(name));
  if ("kept" in counts || order.includes(-1)) return undefined;
  return reordered(counts.min_pairwise_differences, order);
}

function merged(views: readonly Haplotypes[]): Haplotypes {
  const { ids } = views[0];
  return {
    ids,
    incomplete: views.some((view) => view.incomplete || view.ids.join() !== ids.join()),
    unphased: views.some((view) => view.unphased),
  };
}

/** Puts the workers' shares together. `names` are the populations' own. */
export function nearestHaplotypes(
  shares: readonly PartialDistances[],
  names: readonly string[],
  maxPairs: number,
): Nearest {
  const parts = shares.filter(({ populations }) => populations.length > 0);
  const populations = [0, 1, 2].map((index) =>
    merged(parts.map((part) => part.populations[index])),
  );
  const notes: string[] = [];
  const having = (flaw: "incomplete" | "unphased", what: string): void => {
    const flawed = names.filter((_, index) => populations[index]?.[flaw]);
    if (flawed.length === 0) return;
    notes.push(
      `RNDmin needs whole, phased haplotypes, and there are ${what} in ${flawed.join(", ")}.`,
    );
  };
  having("incomplete", "missing alleles or changes of ploidy");
  having("unphased", "unphased heterozygotes");

  const differences = byPair(({ x, y }, index) => {
    const both = [populations[x], populations[y]];
    if (both.some(({ incomplete, unphased }) => incomplete || unphased)) return null;
    const pairs = both[0].ids.length * both[1].ids.length;
    if (pairs > maxPairs) {
      notes.push(
        `RNDmin was skipped for ${names[x]} and ${names[y]}: they have ${formatCount(pairs)} pairs of haplotypes, and ${formatOption("maxPairs")} is ${formatCount(maxPairs)}.`,
      );
      return null;
    }
    return smallestSum(parts.flatMap(({ matrices }) => matrices[index] ?? []));
  });
  return { differences, notes };
}
