export const MAX_MAP_BYTES = 2 ** 26;
export const ROLES = ["P1", "P2", "P3", "O"] as const;
export const DEFAULT_TRIO = ["P1", "P2", "P3"];
export const DEFAULT_OUTGROUP = "Outgroup";
/** As in Dsuite, the population of samples that are to be left out. */
export const LEAVE_OUT = "xxx";

export function hasDefaultNames(trio: readonly string[]): boolean {
  return trio.every((name, role) => name.toUpperCase() === DEFAULT_TRIO[role]);
}

let collator: Intl.Collator | undefined;

/** Puts chr2 before chr10. */
export function compareNames(a: string, b: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(a, b);
}

export function firstRepeated(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}
