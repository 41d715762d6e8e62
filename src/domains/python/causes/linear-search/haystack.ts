/** What the run showed of the sequence that is searched. */
import type { Program } from "../../program/program";
import { lengthOf, shapeOf } from "../../program/shapes";
import type { Value } from "../../recording";
import { calledName, rangeOf } from "../../syntax/imports";
import { is, numberOf } from "../../syntax/query";
import { valueOf } from "../../syntax/scopes";
import type { Expression } from "../../syntax/tree";
import type { Search } from "./search";

export const sizeOf = (value: Value | undefined): number => value?.length ?? value?.shape?.[0] ?? 0;

const listOf = (length: number, items?: string[]): Value | undefined =>
  length > 0 ? { kind: "list", type: "list", length, items } : undefined;

/** At its longest. One that the line makes from another is taken to be as long as that. */
function longestOf(program: Program, node: Expression): Value | undefined {
  const seen = program.observed(node);
  if (seen) return sizeOf(seen.first) > sizeOf(seen.last) ? seen.first : seen.last;
  const asLong = (other: Expression | undefined): Value | undefined => {
    const value = other && longestOf(program, other);
    return listOf(sizeOf(value), value?.kind === "frame" ? undefined : value?.items);
  };
  if (is(node, "ListComp", "GeneratorExp"))
    return listOf(sizeOf(longestOf(program, node.generators[0].iter)));
  if (is(node, "Subscript")) {
    const whole = longestOf(program, node.value);
    if (is(node.slice, "Slice")) {
      const [from, to] = [numberOf(node.slice.lower) ?? 0, numberOf(node.slice.upper) ?? 0];
      const most = to > 0 ? to : from < 0 ? -from : Infinity;
      return most < sizeOf(whole) ? listOf(most, whole?.items) : whole;
    }
    if (whole?.kind === "frame")
      return { kind: "series", type: "pandas.Series", shape: [sizeOf(whole)] };
  }
  if (is(node, "Attribute")) {
    const owner = longestOf(program, node.value);
    if (node.attr === "values" && owner?.shape)
      return { kind: "array", type: "numpy.ndarray", shape: owner.shape };
    if (owner?.kind === "frame" && !/^(?:index|columns)$/.test(node.attr))
      return { kind: "series", type: "pandas.Series", shape: [sizeOf(owner)] };
  }
  if (is(node, "Call")) {
    if (/^(?:list|tuple|sorted|enumerate|zip)$/.test(calledName(node) ?? ""))
      return asLong(node.args[0]);
    if (
      is(node.func, "Attribute") &&
      /^(?:tolist|to_list|to_numpy|unique|values|items|keys)$/.test(node.func.attr)
    ) {
      const isHashed = /keys|items/.test(node.func.attr) && is(node.parent, "Compare");
      return isHashed ? undefined : listOf(sizeOf(longestOf(program, node.func.value)));
    }
  }
  const shaped = shapeOf(program, node);
  if (shaped?.kind === "array")
    return { ...shaped, type: "numpy.ndarray", shape: shaped.shape.map((length) => length || 0) };
  const made = valueOf(node)?.parent;
  return is(made, "Assign") ? program.resultOf(made.targets[0]) : undefined;
}

/** Undefined for what needs no search, such as a set. */
export function haystackOf(
  program: Program,
  { by, node, haystack, needle }: Search,
): Value | undefined {
  const bounds = is(node, "For", "comprehension") && rangeOf(node);
  if (bounds) return listOf(lengthOf(program, bounds.stop));
  const value = longestOf(program, haystack);
  const sought = shapeOf(program, needle) ?? program.valueOf(needle);
  if (!value || (sought && "shape" in sought && sought.shape?.length)) return undefined;
  if (by === "scan") return value;
  if (by === "where")
    return /array|series/.test(value.kind) && value.shape?.length === 1 ? value : undefined;
  return /list|tuple|array/.test(value.kind) ? value : undefined;
}
