import { formatCount, formatNames } from "../../../report/format";
import {
  chooseQuartet,
  DEFAULT_OUTGROUP,
  DEFAULT_TRIO,
  presentIn,
  resolve,
  type Matched,
  type Quartet,
} from "./quartet";

/** With the outgroup. They make 198,485 trios. */
const MAX_POPULATIONS = 108;

/** The first four populations are a trio and the outgroup. Any others follow. */
export interface Design extends Quartet {
  /** How many are tested: the first, or all. */
  trios: number;
  /** Whether the first trio keeps its order. */
  named: boolean;
}

export const OUTGROUP = 3;

export function countTrios(populations: number): number {
  return (populations * (populations - 1) * (populations - 2)) / 6;
}

/** The design, or else a sentence on what stands in the way. */
export function chooseDesign(
  matched: Matched,
  choice: { trio?: string[]; outgroup?: string },
  keepAll: boolean,
): Design | string {
  const present = presentIn(matched);
  const outgroup = resolve(choice.outgroup ?? DEFAULT_OUTGROUP, present);
  const others = present.filter((name) => name !== outgroup).toSorted();
  const hasDefault = DEFAULT_TRIO.every((name) => resolve(name, others));
  const named = choice.trio !== undefined || (hasDefault && others.length === 3);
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
  const rest = withRest ? others.filter((name) => !quartet.names.includes(name)) : [];
  return {
    names: [...quartet.names, ...rest],
    members: [...quartet.members, ...rest.map((name) => matched.populations.get(name) ?? [])],
    trios: named ? 1 : countTrios(others.length),
    named,
  };
}
