/** The matrix products that NumPy cannot hand to BLAS. */
import { isIntegral, promote } from "../../program/dtypes";
import { arrayCallOf, einsumOf, productOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { lettersOf, shapeOf, sizeOf, type Shaped } from "../../program/shapes";
import { argumentOf, is, statementOf } from "../../syntax/query";
import type { Expression } from "../../syntax/tree";

import { timesRun } from "../sites";

export interface Product {
  node: Expression;
  form: "integers" | "objects" | "half" | "einsum";
  dtype: string;
  factors: Expression[];
  arrays: Shaped[];
  /** The factors are slices, and may be smaller than `arrays` says. */
  isBound: boolean;
  multiplications: number;
  /** For each element read or written. Converting pays only if there are many. */
  reuse: number;
}

function factorsOf(node: Expression): Expression[] | null {
  const { name, args = [] } = arrayCallOf(node) ?? {};
  if (name === "linalg.matrix_power") return [args[0], args[0]];
  if (name === "inner" || name === "tensordot") return args.slice(0, 2);
  return productOf(node) ?? einsumOf(node)?.operands ?? null;
}

function formOf(node: Expression, dtype: string): Product["form"] | null {
  if (isIntegral(dtype)) return "integers";
  if (dtype === "object") return "objects";
  if (dtype === "float16") return "half";
  const isPlain = is(node, "Call") && einsumOf(node) && !argumentOf(node, null, "optimize");
  return dtype && isPlain ? "einsum" : null;
}

/** A product of slices that takes this long each time is not one of small windows. */
const LONG_SECONDS = 1e-3;

/** The shape of a factor, or that of the array that it is cut from if a bound is not known. */
function boundOf(program: Program, node: Expression): Shaped | null {
  const array = shapeOf(program, node);
  if (!array?.shape.some(Number.isNaN)) return array;
  const whole = is(node, "Subscript", "Attribute") && boundOf(program, node.value);
  if (!whole || whole.shape.length !== array.shape.length) return null;
  const bounds =
    is(node, "Attribute") && node.attr === "T" ? whole.shape.toReversed() : whole.shape;
  return { ...array, shape: array.shape.map((length, axis) => length || bounds[axis]) };
}

export function productAt(program: Program, node: Expression): Product | null {
  const factors = factorsOf(node) ?? [];
  const isBound = factors.some((each) => each && shapeOf(program, each)?.shape.some(Number.isNaN));
  if (
    isBound &&
    program.secondsIn(statementOf(node), "self") < LONG_SECONDS * timesRun(program, node).trips
  )
    return null;
  const arrays = factors.map((each) => each && boundOf(program, each));
  const isDense = (array: Shaped | null): array is Shaped =>
    /^(?:array|frame)$/.test(array?.kind ?? "") && sizeOf(array!) > 0;
  if (arrays.length < 2 || !arrays.every(isDense)) return null;
  const dtype = arrays.map((each) => each.dtype).reduce(promote);
  const form = formOf(node, dtype);
  if (!form) return null;

  const einsum = einsumOf(node);
  const [a, b] = arrays;
  const multiplications = einsum
    ? sizeOf({ shape: [...lettersOf(program, einsum).values()] })
    : (sizeOf(a) * sizeOf(b)) / a.shape.at(-1)! / sizeOf({ shape: b.shape.slice(0, -2) });
  const touched = Math.max(...[...arrays, (!isBound && shapeOf(program, node)) || a].map(sizeOf));
  return {
    node,
    form,
    dtype,
    factors,
    arrays,
    isBound,
    multiplications,
    reuse: multiplications / touched,
  };
}
