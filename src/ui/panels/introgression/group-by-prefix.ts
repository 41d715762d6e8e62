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
