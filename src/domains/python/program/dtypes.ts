/** NumPy's types of element, by their names. An empty name is one that is not known. */
import { fullName } from "../syntax/imports";
import type { Node } from "../syntax/tree";
import { stringOf } from "./operations";

const KINDS = ["bool", "int", "float", "complex", "object"];
const OF_PYTHON: Partial<Record<string, string>> = {
  int: "int64",
  int_: "int64",
  intp: "int64",
  float: "float64",
  double: "float64",
  complex: "complex128",
  bool_: "bool",
};

const rankOf = (dtype: string): number =>
  KINDS.findIndex((kind) => dtype.replace(/^u/, "").startsWith(kind));

export const itemSize = (dtype: string): number =>
  dtype === "bool" ? 1 : Number(/\d+$/.exec(dtype)?.[0] ?? 64) / 8;

export const isIntegral = (dtype: string): boolean => /^(?:bool|u?int)/.test(dtype);

/** From the name of a type, as in "float" or "numpy.int8". */
export function dtypeNamed(type: string): string {
  const name = type.replace(/^(?:numpy|torch)\./, "");
  return OF_PYTHON[name] ?? (rankOf(name) < 0 ? "" : name);
}

/** Of the argument of `astype` or `dtype=`. */
export const dtypeWritten = (node: Node): string =>
  dtypeNamed(fullName(node) ?? stringOf(node) ?? "");

/** The wider of two. Its kind is right, but NumPy may take more bits for a mixed pair. */
export function promote(a: string, b: string): string {
  if (rankOf(a) < 0 || rankOf(b) < 0) return "";
  return (rankOf(a) - rankOf(b) || itemSize(a) - itemSize(b)) >= 0 ? a : b;
}

/** A scalar widens an array only if it is of a higher kind. */
export const promoteByScalar = (array: string, scalar: string): string =>
  rankOf(scalar) >= 0 && rankOf(scalar) <= rankOf(array) ? array : promote(array, scalar);
