/** Python's integers grow without end, where NumPy's and Numba's wrap at 64 bits. */
import type { Program } from "../../program/program";
import { calledName } from "../../syntax/imports";
import { descendants, is, numberOf, same, type Region } from "../../syntax/query";
import { assignedValue, valueOf, variableOf } from "../../syntax/scopes";
import type { Expression, Node, Operator } from "../../syntax/tree";
import { numericOf } from "./numeric";
import { refuse } from "./obstacle";

/** An index, a length or a count is taken to need at most this many. */
const COUNT_BITS = 31;
const MOST_BITS = 63;

function constantOf(node: Expression, hops = 0): number | null {
  if (!is(node, "BinOp")) {
    const value = hops < 4 && valueOf(node);
    return value ? constantOf(value, hops + 1) : numberOf(node);
  }
  const [a, b] = [constantOf(node.left, hops), constantOf(node.right, hops)];
  if (a === null || b === null) return null;
  const results: Partial<Record<Operator, number>> = {
    "+": a + b,
    "-": a - b,
    "*": a * b,
    "**": a ** b,
    "<<": a * 2 ** b,
  };
  return results[node.op] ?? null;
}

export function refuseOverflow(program: Program, region: Region): void {
  const isUnbounded = (node: Expression): boolean => {
    const numeric = numericOf(program, node);
    return numeric?.element === "int" && numeric.holder === "python";
  };

  function combined(left: Expression, op: Operator, right: Expression, open: Node[]): number {
    const [a, b] = [(): number => bitsOf(left, open), (): number => bitsOf(right, open)];
    if (op === "%" || op === "&") return b();
    if (op === "//" || op === ">>") return a();
    if (op === "*") return a() + b();
    if (op === "**") return a() && a() * (constantOf(right) ?? Infinity);
    if (op === "<<") return a() + (constantOf(right) ?? Infinity);
    return Math.log2(2 ** a() + 2 ** b());
  }

  /** `open` has the assignments that are being followed: to meet one again is to grow in each trip. */
  function bitsAssigned(target: Node, open: Node[]): number {
    const { parent } = target;
    const value = assignedValue(target);
    const update = is(value, "BinOp") && same(value.left, target) ? value : null;
    const [op, step] = is(parent, "AugAssign")
      ? [parent.op, parent.value]
      : [update?.op, update?.right];
    if (op === "//" || op === ">>") return 0;
    if (open.includes(target)) return Infinity;
    const inner = [...open, target];
    if (step && (op === "+" || op === "-")) return bitsOf(step, inner) + COUNT_BITS;
    if (step && op) return combined(target as Expression, op, step, inner);
    const whole = is(parent, "Tuple") && assignedValue(parent);
    const part = whole && is(whole, "Tuple") ? whole.elts[parent!.children.indexOf(target)] : value;
    return part ? bitsOf(part, inner) : COUNT_BITS;
  }

  function bitsOf(node: Expression, open: Node[]): number {
    const constant = constantOf(node);
    if (constant !== null) return Math.log2(Math.max(1, Math.abs(constant)));
    if (!isUnbounded(node)) return 0;
    if (is(node, "BinOp")) return combined(node.left, node.op, node.right, open);
    if (is(node, "UnaryOp")) return bitsOf(node.operand, open);
    if (is(node, "IfExp")) return Math.max(bitsOf(node.body, open), bitsOf(node.orelse, open));
    if (/^math\.(?:factorial|comb)$/.test(calledName(node) ?? "")) return Infinity;
    if (!is(node, "Name")) return COUNT_BITS;
    if (open.length > 8) return Infinity;
    const { definitions } = variableOf(node.id, node);
    return Math.max(0, ...definitions.map((each) => bitsAssigned(each, open)));
  }

  for (const node of descendants(region, "BinOp", "AugAssign", "Call")) {
    const [summed] = is(node, "Call") && calledName(node) === "sum" ? node.args : [];
    let bits = 0;
    if (is(summed, "GeneratorExp", "ListComp")) bits = bitsOf(summed.elt, []) + COUNT_BITS;
    else if (is(node, "AugAssign")) {
      if (isUnbounded(node.target) && isUnbounded(node.value)) bits = bitsAssigned(node.target, []);
    } else if (is(node, "BinOp") && constantOf(node) === null) bits = bitsOf(node, []);
    if (!(bits < MOST_BITS)) refuse("computes integers that may not fit in 64 bits");
  }
}
