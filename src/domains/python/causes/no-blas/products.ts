/** The matrix products that NumPy cannot hand to BLAS. */
import { isIntegral, promote } from "../../program/dtypes";
import { arrayCallOf, einsumOf, productOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { lettersOf, shapeOf, sizeOf, type Shaped } from "../../program/shapes";
import { argumentOf, is } from "../../syntax/query";
import type { Expression } from "../../syntax/tree";

export interface Product {
  node: Expression;
  form: "integers" | "objects" | "half" | "einsum";
  dtype: string;
  factors: Expression[];
  arrays: Shaped[];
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

export function productAt(program: Program, node: Expression): Product | null {
  const factors = factorsOf(node) ?? [];
  const arrays = factors.map((each) => each && shapeOf(program, each));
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
  const touched = Math.max(...[...arrays, shapeOf(program, node) ?? a].map(sizeOf));
  return { node, form, dtype, factors, arrays, multiplications, reuse: multiplications / touched };
}
