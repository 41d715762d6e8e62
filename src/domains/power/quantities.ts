/** What is worked out for each replicate. */
import type { Scores } from "../genetics/replicates";

/** Replicates without gene flow, and with it. */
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

export const QUANTITIES = [...STATISTICS, ...DESCRIPTORS];

/** Some replicates' scores, as a worker returns them. */
export type Batch = Partial<Record<Arm, Scores[]>>;
/** Every replicate's scores, as a column for each quantity. */
export type Values = Record<Arm, Record<keyof Scores, (number | null)[]>>;

/** Where gene flow between P2 and P3 pushes each statistic. */
export const TAILS: Record<Statistic, "upper" | "lower"> = {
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

export function addScores(values: Values, batch: Batch): void {
  for (const arm of ARMS) {
    for (const scores of batch[arm] ?? []) {
      for (const name of QUANTITIES) values[arm][name].push(scores[name]);
    }
  }
}
