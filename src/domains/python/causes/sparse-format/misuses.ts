/** The operations that a sparse matrix's format is bad at. */
import { indexesOf, isWholeSlice, productOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { shapeOf } from "../../program/shapes";
import type { Value } from "../../recording";
import { is, same } from "../../syntax/query";
import type { Expression, NodeOf } from "../../syntax/tree";
import type { Form } from "./rule";

export interface Misuse {
  form: Form;
  matrix: Expression;
  value: Value & { format: string };
  /** A solver is given the matrix, and makes the products. */
  isInSolver: boolean;
}

export const isScalarIndex = (program: Program, index: Expression): boolean =>
  !is(index, "Slice", "List") &&
  !shapeOf(program, index)?.shape.length &&
  program.valueOf(index)?.length === undefined;

function ofIndexing(program: Program, node: NodeOf<"Subscript">, format: string): Form | null {
  const isCompressed = /^cs[rc]$/.test(format);
  if (node.ctx === "store") return isCompressed ? "insert" : null;
  const [row, column] = indexesOf(node);
  if (column && isWholeSlice(row)) return format === "csc" ? null : "columns";
  if (!column || isWholeSlice(column)) return /^(?:csc|coo|dok)$/.test(format) ? "rows" : null;
  const isElement = isScalarIndex(program, row) && isScalarIndex(program, column);
  return isElement && isCompressed ? "element" : null;
}

/** What `matrix += part` or `matrix = matrix + part` adds. */
export function addedTo(matrix: Expression): Expression | null {
  const { parent } = matrix;
  if (is(parent, "AugAssign"))
    return parent.target === matrix && parent.op === "+" ? parent.value : null;
  const isSum = is(parent, "BinOp") && parent.op === "+" && parent.left === matrix;
  return isSum && is(parent.parent, "Assign") && same(parent.parent.targets[0], matrix)
    ? parent.right
    : null;
}

function formOf(program: Program, matrix: Expression, format: string): Form | null {
  const { parent } = matrix;
  if (is(parent, "Subscript") && parent.value === matrix)
    return ofIndexing(program, parent, format);
  const method = is(parent, "Attribute") ? parent.attr : "";
  if (method === "getcol") return format === "csc" ? null : "columns";
  if (method === "getrow") return /^(?:csr|lil)$/.test(format) ? null : "rows";
  if (addedTo(matrix)) return "sum";
  const isFactor =
    /^(?:dot|T)$/.test(method) || productOf(parent) || (is(parent, "BinOp") && parent.op === "*");
  return /^(?:lil|dok)$/.test(format) && (isFactor || isSolver(program, matrix)) ? "product" : null;
}

const isSolver = (program: Program, { parent }: Expression): boolean =>
  is(parent, "Call") &&
  /^scipy\.sparse\.linalg\.(?!spsolve|splu|inv|factorized)/.test(program.nameOfCall(parent) ?? "");

export function misuseAt(program: Program, matrix: Expression): Misuse | null {
  const value = program.valueOf(matrix);
  const format = value?.kind === "sparse" && value.format;
  const form = format && formOf(program, matrix, format);
  if (!form) return null;
  return { form, matrix, value: { ...value, format }, isInSolver: isSolver(program, matrix) };
}
