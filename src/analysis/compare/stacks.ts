/** For a differential flame graph: what each stack of one tree cost in another. */
import type { Report } from "../../report/schema";
import { sum } from "../statistics";
import { plainName } from "./functions";

type Profile = Pick<Report, "tree" | "frames">;

/**
 * What a stack is measured against: nothing, its profile's total, or its top-level frame. The last
 * suits a built-in study, whose top-level frames are variants that were each repeated at will.
 */
export type Basis = "amount" | "share" | "share of root";

function amountsOf({ tree: { depth, duration } }: Profile, basis: Basis): number[] {
  if (basis === "amount") return duration;
  let whole = sum(duration.filter((_, row) => depth[row] === 0));
  return duration.map((amount, row) => {
    if (basis === "share of root" && depth[row] === 0) whole = amount;
    return whole > 0 ? amount / whole : 0;
  });
}

/** Gives each row the number of its stack of names, extending `known` with new ones. */
function numberStacks({ tree, frames }: Profile, known: Map<string, number>): number[] {
  const above = [-1];
  return tree.frame.map((frame, row) => {
    const key = `${above[tree.depth[row]]} ${plainName(frames[frame].name)}`;
    const stack = known.get(key) ?? known.size;
    known.set(key, stack);
    return (above[tree.depth[row] + 1] = stack);
  });
}

/** For each row of `drawn`, the cost of its stack there and in `other`, which is 0 if it has none. */
export function matchStacks(
  drawn: Profile,
  other: Profile,
  basis: Basis,
): { own: number[]; other: number[] } {
  const known = new Map<string, number>();
  const [rows, otherRows] = [drawn, other].map((profile) => numberStacks(profile, known));
  const costs = (profile: Profile, stacks: number[]): number[] => {
    const totals = new Float64Array(known.size);
    for (const [row, amount] of amountsOf(profile, basis).entries()) totals[stacks[row]] += amount;
    return rows.map((stack) => totals[stack]);
  };
  return { own: costs(drawn, rows), other: costs(other, otherRows) };
}
