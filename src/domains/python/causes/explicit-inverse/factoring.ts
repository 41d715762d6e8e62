/** The calls that factor a matrix. */
import { argumentAt, arrayCallOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { shapeOf, type Shaped } from "../../program/shapes";
import { whyImpure, whyVaries } from "../../syntax/effects";
import { enclosingLoops, is, keyOf, statementOf } from "../../syntax/query";
import type { Call, Expression, Node } from "../../syntax/tree";

export interface Factoring {
  call: Call;
  /** Without its module. */
  callee: string;
  matrix: Expression;
  array: Shaped;
}

const FACTORS =
  /^(?:numpy|scipy|scipy\.sparse|torch)\.linalg\.(?:\w+\.)*(p?inv|solve|lstsq|cholesky|cho_factor|lu_factor|spsolve|splu|factorized)$/;

/** The size of a slice may be unknown. A call that takes this long shows that it is large. */
const SLOW_SECONDS = 5e-3;

export function factoringAt(program: Program, node: Node): Factoring | null {
  if (!is(node, "Call")) return null;
  const callee = FACTORS.exec(program.nameOfCall(node) ?? "")?.[1];
  const applied = arrayCallOf(node) ?? { name: "", args: node.args, call: node };
  const matrix = callee && argumentAt(applied, 0, "a");
  if (!matrix) return null;
  const array = shapeOf(program, matrix) ?? largestIn(program, matrix);
  if (!array || array.shape.length < 2) return null;
  const statement = statementOf(node);
  const isSlow = program.secondsIn(statement) > SLOW_SECONDS * program.tripsOf(statement).trips;
  return isSlow || !array.shape.some(Number.isNaN) ? { call: node, callee, matrix, array } : null;
}

/** A matrix such as `k + noise * unknown(n)` has the shape of its part that is known. */
function largestIn(program: Program, node: Expression): Shaped | null {
  if (!is(node, "BinOp") || node.op === "@") return null;
  const parts = [node.left, node.right].map((it) => shapeOf(program, it) ?? largestIn(program, it));
  return parts.find((part) => part?.shape.length === 2) ?? null;
}

/** The largest recorded pieces of an expression, but for functions and modules. */
function variablesIn(program: Program, node: Node): Node[] {
  const value = keyOf(node) === null ? undefined : program.valueOf(node);
  if (value) return /^(?:module|function)$/.test(value.kind) ? [] : [node];
  return is(node, "Name") ? [node] : node.children.flatMap((each) => variablesIn(program, each));
}

/** By the run where it compared them, or else by the source. */
export function isUnchanged(program: Program, { matrix }: Factoring): boolean {
  const [loop] = enclosingLoops(matrix);
  if (loop && !whyVaries(matrix, loop, program.knowledge)) return true;
  const isSteady = (node: Node): boolean => {
    const { compared = 0, unchanged = 0 } = program.observed(node) ?? {};
    return compared >= 2 && unchanged >= 0.75 * compared;
  };
  const variables = variablesIn(program, matrix);
  return variables.length > 0 && variables.every(isSteady) && !whyImpure(matrix, program.knowledge);
}
