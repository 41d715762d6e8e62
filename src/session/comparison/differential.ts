/** The differential flame graph: the stacks of one side, with what each took on both. */
import type { Report } from "../../report/schema";
import type { Study } from "../../studies/study";
import { rootsOf } from "../view/flame";
import type { View } from "../view/view";
import { costsIn, stacksOf, type Stacks } from "./stacks";

export interface Differential {
  /** The variants that both sides ran, and the one on show. None for profiles. */
  roots: string[];
  root: string;
  /** The side that gives the widths. Stacks that only the other has are not drawn. */
  drawn: Stacks;
  drawnUnit: Report["unit"];
  /** Shares of each side's whole, where their amounts do not compare. */
  unit: "s" | "samples" | "share";
  /** The second side ran on another length of input, and its times are scaled to the first's. */
  isScaled: boolean;
  /** By row of `drawn`. Null where a side may have pruned the stack. */
  before: (number | null)[];
  after: (number | null)[];
}

function rootNames(results: Report, study: Study): string[] {
  const names = rootsOf({ results, study }).map(({ name }) => name);
  const kept = results.compared?.stacks?.root;
  return kept && !names.includes(kept) ? [...names, kept] : names;
}

function unitOf(pair: readonly Report[]): Differential["unit"] {
  const [first, second] = pair.map(({ unit, onePass, variants }) =>
    // Without `onePass`, a variant's root adds up however many repeats there were.
    variants.length > 0 && !onePass ? "none" : (unit ?? "s"),
  );
  return first === second && first !== "none" ? first : "share";
}

/** Null unless both sides have stacks, and of the same thing. */
export function differentialOf(
  pair: readonly [Report, Report],
  study: Study,
  { variant, widths }: View,
): Differential | null {
  const [first, second] = pair.map((report) => rootNames(report, study));
  const roots = first.filter((name) => second.includes(name));
  if (roots.length === 0 && first.length + second.length > 0) return null;
  const wanted = variant || pair[0].compared?.stacks?.root;
  const root = roots.find((name) => name === wanted) ?? roots[0] ?? "";
  const sides = pair.map((report) => stacksOf(report, root));
  if (sides.some(({ whole }) => whole === 0)) return null;

  const shown = widths === "before" ? 0 : 1;
  const unit = unitOf(pair);
  const [was, is] = pair.map(
    ({ variants }) => variants.find(({ label }) => label === root)?.slice?.size,
  );
  const stretch = was && is && unit !== "share" ? is / was : 1;
  const divisors = unit === "share" ? sides.map(({ whole }) => whole) : [1, stretch];
  const [before, after] = sides.map((stacks, side) =>
    costsIn(stacks, sides[shown]).map((cost) => cost && cost / divisors[side]),
  );
  const [drawn, drawnUnit] = [sides[shown], pair[shown].unit];
  return { roots, root, drawn, drawnUnit, unit, isScaled: stretch !== 1, before, after };
}
