/** Chains of matrix products, and the cheapest order in which to take them. */
import { productOf } from "../program/operations";
import type { Program } from "../program/program";
import { shapeOf } from "../program/shapes";
import { operand } from "../syntax/substitute";
import type { Expression } from "../syntax/tree";

/** A vector is a row at the start of a chain, and a column at its end. */
export interface Factor {
  code: string;
  shape: number[];
  /** The multiplications that it takes to compute. */
  cost: number;
}

function multiplied(a: Factor, b: Factor): Factor {
  const [rows, columns] = [a.shape.slice(0, -1), b.shape.slice(1)];
  return {
    code: `${operand(a.code, "@", "left")} @ ${operand(b.code, "@")}`,
    shape: [...rows, ...columns],
    cost: a.cost + b.cost + (rows[0] ?? 1) * b.shape[0] * (columns[0] ?? 1),
  };
}

export const MOST_FACTORS = 7;

export const cheapest = (options: Factor[]): Factor =>
  options.reduce((best, each) => (each.cost < best.cost ? each : best));

/** Each way to cut a chain in two, the written order first, with both parts at their cheapest. */
export const cutsOf = (factors: Factor[]): [Factor, Factor][] =>
  factors
    .slice(1)
    .map((_, at): [Factor, Factor] => [
      inBestOrder(factors.slice(0, at + 1)),
      inBestOrder(factors.slice(at + 1)),
    ])
    .toReversed();

export const inBestOrder = (factors: Factor[]): Factor =>
  factors.length === 1 ? factors[0] : cheapest(cutsOf(factors).map(([a, b]) => multiplied(a, b)));

/** The factors of nested products, as far as they may be regrouped. `expand` may see through names. */
export function chainOf(
  program: Program,
  node: Expression,
  expand = (each: Expression): Expression => each,
): Expression[] {
  const halves = productOf(expand(node));
  const rankOf = (each: Expression): number => shapeOf(program, each)?.shape.length ?? 0;
  if (!halves?.every((each) => [1, 2].includes(rankOf(each)))) return [node];
  const [left, right] = halves.map((each) => chainOf(program, each, expand));
  return [
    ...(rankOf(left.at(-1)!) === 2 ? left : [halves[0]]),
    ...(rankOf(right[0]) === 2 ? right : [halves[1]]),
  ];
}
