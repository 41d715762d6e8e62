/** Populations that bear a sample's name, as where each family is one sample. No link may name them. */
import type { Answer } from "../answer";
import { DEFAULT_OUTGROUP, DEFAULT_TRIO } from "./names";

/** A shorter name, such as "A" or "12", is part of many others by chance. */
const TELLING_LENGTH = 4;
const ROLES = new Set([...DEFAULT_TRIO, DEFAULT_OUTGROUP].map((name) => name.toLowerCase()));

export function namedAfterSamples(
  populations: readonly string[],
  samples: readonly string[],
): string[] {
  const names = samples.map((sample) => sample.toLowerCase());
  return populations.filter((population) => {
    const own = population.toLowerCase();
    const holds = (name: string): boolean =>
      name.length < TELLING_LENGTH ? own === name : own.includes(name);
    return !ROLES.has(own) && names.some(holds);
  });
}

/** What a link calls each such population. */
export function aliasesOf(answer: Answer): Map<string, string> {
  const { sample_named: stated, tally, populations = [] } = answer;
  // An older saved Report does not say, so any population of one counts. Only a link has a tally.
  const lone = populations.filter(
    ({ name, samples }) => samples === 1 && !ROLES.has(name.toLowerCase()),
  );
  const hidden = stated ?? (tally ? [] : lone.map(({ name }) => name));
  const taken = new Set(populations.map(({ name }) => name));
  let number = 0;
  // One word of one length, so that a filter finds each alone.
  const digits = String(populations.length).length;
  const nextAlias = (): string => {
    const alias = `Unnamed-${String(++number).padStart(digits, "0")}`;
    return taken.has(alias) ? nextAlias() : alias;
  };
  return new Map(hidden.map((name) => [name, nextAlias()]));
}
