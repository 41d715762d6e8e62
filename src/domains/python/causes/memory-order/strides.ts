/** How far through memory a subscript moves as each loop around it takes a step. */
import type { Value } from "../../recording";
import { enclosingLoops, is } from "../../syntax/query";
import type { Expression, NodeOf } from "../../syntax/tree";
import { counterOf } from "../python-loop/dependence";
import { linearOf } from "../python-loop/linear";

export const CACHE_LINE_BYTES = 64;
/** A smaller array stays in a core's own cache, where order hardly matters. */
const LEAST_BYTES = 2e6;

export interface Layout {
  value: Value;
  shape: number[];
  /** In bytes. */
  strides: number[];
  itemBytes: number;
}

/** Null unless it is a large array with several axes. */
export function layoutOf(value: Value | undefined): Layout | null {
  const { shape, strides, bytes = 0, device = "cpu" } = value ?? {};
  if (!value || !shape || !strides || shape.length < 2 || bytes < LEAST_BYTES || device !== "cpu")
    return null;
  const itemBytes = bytes / shape.reduce((a, b) => a * b);
  return {
    value,
    shape,
    strides: strides.map((stride) => Math.abs(stride) * itemBytes),
    itemBytes,
  };
}

/** In bytes, for one step of a variable. */
export const stepOf = (indices: readonly Expression[], { strides }: Layout, name: string): number =>
  indices.reduce(
    (bytes, index, at) => bytes + Math.abs(linearOf(index).get(name) ?? 0) * (strides[at] ?? 0),
    0,
  );

export interface Counted {
  loop: NodeOf<"For" | "comprehension">;
  counter: string;
}

/** The loops around a node that count their trips, the innermost first. */
export const countedLoops = (node: Expression): Counted[] =>
  enclosingLoops(node)
    .flatMap((loop): Counted["loop"][] =>
      is(loop, "While") ? [] : is(loop, "For") ? [loop] : loop.generators.toReversed(),
    )
    .flatMap((loop) => {
      const counter = counterOf(loop);
      return counter ? [{ loop, counter }] : [];
    });
