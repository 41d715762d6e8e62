/** What is worked out for each replicate. */

export const ARMS = ["null", "alternative"] as const;
export type Arm = (typeof ARMS)[number];

export const STATISTICS = ["D", "fd", "df", "D3", "Dplus", "RNDmin"] as const;
export type Statistic = (typeof STATISTICS)[number];

/** Not tests: they show whether the replicates are what the model should give. */
export const DESCRIPTORS = [
  "segregating_sites",
  "ABBA",
  "BABA",
  "dXY_P1_P2",
  "dXY_P1_P3",
  "dXY_P2_P3",
  "dXY_P1_O",
  "pi_P1",
] as const;
type Descriptor = (typeof DESCRIPTORS)[number];

export const QUANTITIES = [...STATISTICS, ...DESCRIPTORS];
type Quantity = Statistic | Descriptor;

/** One replicate's values. Null where one is undefined. */
export type Scores = Record<Quantity, number | null>;
/** Every replicate's, as a column for each quantity. */
export type Columns = Record<Quantity, (number | null)[]>;
export type Values = Record<Arm, Columns>;

/** Where gene flow between P2 and P3 pushes each statistic. */
export type Tail = "upper" | "lower";
export const TAILS: Record<Statistic, Tail> = {
  D: "upper",
  fd: "upper",
  df: "upper",
  D3: "lower",
  Dplus: "upper",
  RNDmin: "lower",
};

export function labelOf(statistic: Statistic): string {
  return statistic === "Dplus" ? "D+" : statistic;
}

export function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

export function noValues(): Values {
  return recordOf(ARMS, () => recordOf(QUANTITIES, () => []));
}

export function addScores(columns: Columns, replicates: readonly Scores[]): void {
  for (const scores of replicates) for (const name of QUANTITIES) columns[name].push(scores[name]);
}

export function countsOf(values: Values): Record<Arm, number> {
  return recordOf(ARMS, (arm) => values[arm].D.length);
}
