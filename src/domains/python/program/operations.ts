/** Array operations in the source, whether written as operators, functions or methods. */
import { calledName, fullName } from "../syntax/imports";
import { argumentOf, is, numberOf } from "../syntax/query";
import type { Call, Expression, Node, NodeOf } from "../syntax/tree";
import { words } from "../syntax/vocabulary";

export interface ArrayCall {
  /** Without its package, as in "sum" or "linalg.norm". */
  name: string;
  /** A method's owner comes first, so that `x.sum(1)` reads like `np.sum(x, 1)`. */
  args: Expression[];
  call: Call;
}

export function arrayCallOf(node: Node | null): ArrayCall | null {
  if (!is(node, "Call") || node.args.some((each) => is(each, "Starred"))) return null;
  const full = calledName(node);
  const name = /^(?:numpy|scipy|torch)\.(.+)/.exec(full ?? "")?.[1] ?? (full === "abs" && full);
  if (name) return { name, args: node.args, call: node };
  if (full || !is(node.func, "Attribute")) return null;
  return { name: node.func.attr, args: [node.func.value, ...node.args], call: node };
}

export const argumentAt = (
  { args, call }: ArrayCall,
  position: number,
  keyword: string,
): Expression | null => argumentOf(call, null, keyword) ?? args[position] ?? null;

export const stringOf = (node: Node | null | undefined): string | null =>
  is(node, "Constant") && node.type === "str" ? (node.value as string) : null;

export const GIVES_FLOATS = words(`sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan arcsin
  arccos arctan arctan2 sinh cosh tanh hypot logaddexp sinc radians degrees deg2rad rad2deg divide
  special.erf special.erfc special.expit special.gammaln special.j0 special.j1`);
export const GIVES_BOOLEANS = words(
  "isnan isfinite isinf isclose logical_and logical_or logical_not logical_xor equal not_equal",
);
const KEEPS_TYPE = words(`abs absolute fabs square sign negative floor ceil rint conj real imag add
  subtract multiply power mod minimum maximum where clip round`);

/** What an operation that works element by element broadcasts together. */
export function elementwiseOf(node: Node): Expression[] | null {
  if (is(node, "BinOp")) return node.op === "@" ? null : [node.left, node.right];
  if (is(node, "UnaryOp")) return node.op === "not" ? null : [node.operand];
  if (is(node, "Compare"))
    return node.ops.length === 1 && /[<=>]/.test(node.ops[0])
      ? [node.left, ...node.comparators]
      : null;
  const applied = arrayCallOf(node);
  if (!applied || applied.call.keywords.length > 0) return null;
  const { name, args } = applied;
  if (name === "astype") return [args[0]];
  if (name === "where" && args.length < 3) return null;
  return [GIVES_FLOATS, GIVES_BOOLEANS, KEEPS_TYPE].some((set) => set.has(name)) ? args : null;
}

export interface Reduction extends ArrayCall {
  /** As written, so possibly negative. Null for all. */
  axes: number[] | null;
  keepsAxes: boolean;
}

const REDUCES =
  /^(?:(?:nan)?(?:sum|prod|mean|std|var|median|a?min|a?max|argmin|argmax)|any|all|count_nonzero|linalg\.norm|special\.logsumexp)$/;

export function reductionOf(node: Node): Reduction | null {
  const applied = arrayCallOf(node);
  if (!applied?.args[0] || !REDUCES.test(applied.name)) return null;
  const { name, call } = applied;
  const axis =
    argumentAt(applied, name === "linalg.norm" ? 2 : 1, "axis") ?? argumentOf(call, null, "dim");
  const axes = axis && (is(axis, "Tuple") ? axis.elts : [axis]).map(numberOf);
  if (axes && !axes.every((each) => each !== null)) return null;
  const keeps = argumentOf(call, null, "keepdims") ?? argumentOf(call, null, "keepdim");
  return { ...applied, axes, keepsAxes: is(keeps, "Constant") && keeps.value === true };
}

/** The axes that a reduction removes from an array of some rank, counted from 0. */
export const reducedAxes = ({ axes }: Reduction, rank: number): number[] =>
  axes?.map((axis) => (axis + rank) % rank) ?? Array.from({ length: rank }, (_, axis) => axis);

/** The two factors of `a @ b`, `np.dot(a, b)` and the like. */
export function productOf(node: Node | null): [Expression, Expression] | null {
  if (is(node, "BinOp")) return node.op === "@" ? [node.left, node.right] : null;
  const applied = arrayCallOf(node);
  if (!applied || !/^(?:dot|matmul)$/.test(applied.name)) return null;
  const { args, call } = applied;
  return args.length === 2 && call.keywords.length === 0 ? [args[0], args[1]] : null;
}

export interface Einsum {
  inputs: string[];
  output: string;
  operands: Expression[];
  call: Call;
}

/** Only with an explicit output, or none, and no `...`. */
export function einsumOf(node: Node): Einsum | null {
  const applied = arrayCallOf(node);
  const subscripts = applied?.name === "einsum" && stringOf(applied.args[0])?.replaceAll(" ", "");
  if (!subscripts || subscripts.includes(".")) return null;
  const [left, right] = subscripts.split("->");
  const once = left.match(/\w/g)?.filter((letter) => left.split(letter).length === 2) ?? [];
  const [inputs, operands] = [left.split(","), applied.args.slice(1)];
  if (inputs.length !== operands.length) return null;
  return { inputs, output: right ?? once.sort().join(""), operands, call: applied.call };
}

export const indexesOf = ({ slice }: NodeOf<"Subscript">): Expression[] =>
  is(slice, "Tuple") ? slice.elts : [slice];

export const isNewAxis = (index: Node): boolean =>
  (is(index, "Constant") && index.type === "None") || fullName(index) === "numpy.newaxis";

export const isWholeSlice = (index: Node): boolean =>
  is(index, "Slice") && index.children.length === 0;

export const isEllipsis = (index: Node): boolean =>
  is(index, "Constant") && index.type === "Ellipsis";
