import { arrayCallOf, einsumOf, productOf } from "../../program/operations";
import type { Rewrite } from "../../rewrite";
import { codeOf } from "../../syntax/edit";
import { numberOf } from "../../syntax/query";
import { operand, substitute, substitutions } from "../../syntax/substitute";
import type { Expression } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { statementsOf } from "../sites";
import type { Product } from "./products";

type Library = (name: string) => string;

const mayRound = (np: Library): string =>
  `${np("numpy.abs")}(x).max(initial=0) * ${np("numpy.abs")}(y).max(initial=0) * x.shape[-1] >= 2**53`;

const integerProduct = (name: string, np: Library): string => `def ${name}(a, b):
\t"""a @ b by BLAS, if floats can hold every sum exactly."""
\tdtype = ${np("numpy.result_type")}(a, b)
\tif dtype.kind not in "biu":
\t\treturn a @ b
\tx, y = a.astype(float), b.astype(float)
\tif ${mayRound(np)}:
\t\treturn a @ b
\treturn (x @ y).astype("int64").astype(dtype, copy=False)`;

const objectProduct = (name: string, np: Library): string => `def ${name}(a, b):
\t"""a @ b by BLAS, if the objects are numbers that floats can hold."""
\ttypes = {*map(type, a.flat), *map(type, b.flat)}
\tif not types <= {bool, int, float, ${np("numpy.float64")}}:
\t\treturn a @ b
\tx, y = a.astype(float), b.astype(float)
\tif int in types and ${mayRound(np)}:
\t\treturn a @ b
\treturn (x @ y).astype("int64" if types <= {bool, int} else float).astype(object)`;

const frameProduct = (name: string, np: Library): string => `def ${name}(a, b):
\t"""a @ b by BLAS, if both hold int64 and floats can hold every sum exactly."""
\tx, y = ${np("numpy.asarray")}(a), ${np("numpy.asarray")}(b)
\tif not x.dtype == y.dtype == "int64":
\t\treturn a @ b
\tx, y = x.astype(float), y.astype(float)
\tif ${mayRound(np)}:
\t\treturn a @ b
\treturn (a.astype(float) @ b.astype(float)).astype("int64")`;

const power = (name: string, np: Library, product: string): string => `def ${name}(a, n):
\tif n < 2:
\t\treturn ${np("numpy.linalg.matrix_power")}(a, n)
\thalf = ${name}(a, n // 2)
\tsquare = ${product}(half, half)
\treturn ${product}(square, a) if n % 2 else square`;

/** Which of the two factors must be transposed to make it a plain `a @ b`. */
function transposes({ node, arrays }: Product): boolean[] {
  const { name, args = [] } = arrayCallOf(node) ?? {};
  const isFlat = arrays.every(({ shape }) => shape.length <= 2);
  if (productOf(node) && (isFlat || name !== "dot")) return [false, false];
  if (isFlat && name === "inner") return [false, true];
  if (isFlat && name === "tensordot" && numberOf(args[2] ?? null) === 1) return [false, false];
  const einsum = einsumOf(node);
  const [a = "", b = ""] = einsum?.inputs ?? [];
  const summed = a.split("").find((letter) => b.includes(letter)) ?? "";
  const isPlain = arrays.length === 2 && a.length === 2 && b.length === 2;
  if (
    !isPlain ||
    einsum!.call.keywords.length > 0 ||
    einsum!.output !== (a + b).replaceAll(summed, "")
  )
    refuse("The product is not one of two plain matrices.");
  return [a[0] === summed, b[1] === summed];
}

function codeFor(draft: Draft, product: Product, code: (node: Expression) => string): string {
  const { node, form, factors, arrays } = product;
  const applied = arrayCallOf(node);
  if (form === "einsum") {
    const { func, args, keywords } = applied!.call;
    return `${codeOf(func)}(${[...args.map(code), ...keywords.map((it) => codeOf(it))].join(", ")}, optimize=True)`;
  }
  if (arrays.some(({ kind }) => kind === "frame") && form === "objects")
    refuse("The factors are data frames of objects.");
  const helper = (): string =>
    form === "objects"
      ? draft.helper("object_matmul", objectProduct)
      : arrays.some(({ kind }) => kind === "frame")
        ? draft.helper("frame_matmul", frameProduct)
        : draft.helper("exact_matmul", integerProduct);
  if (applied?.name === "linalg.matrix_power") {
    if (form === "half" || applied.args.length < 2) refuse("The power is not of a known form.");
    const multiply = helper();
    const name = draft.helper("exact_matrix_power", (own, np) => power(own, np, multiply));
    return `${name}(${applied.args.map(code).join(", ")})`;
  }
  const [a, b] = transposes(product).map((flips, at) =>
    flips ? `${operand(code(factors[at]), ".")}.T` : code(factors[at]),
  );
  if (form !== "half") return `${helper()}(${a}, ${b})`;
  const [x, y] = [a, b].map((each) => `${operand(each, ".")}.astype("float32")`);
  return `(${x} @ ${y}).astype("float16")`;
}

export function throughBlas(products: Product[]): Rewrite {
  const draft = new Draft(products[0].node);
  const replacement = (node: Expression): string | null => {
    const product = products.find((each) => each.node === node);
    return product ? codeFor(draft, product, code) : null;
  };
  const code = (node: Expression): string => substitute(node, replacement);
  draft.add(substitutions(statementsOf(products.map(({ node }) => node)), replacement));
  const isEinsum = products.every(({ form }) => form === "einsum");
  return draft.rewrite(
    isEinsum ? "Let einsum use BLAS" : "Multiply as floats, where that is exact",
  );
}
