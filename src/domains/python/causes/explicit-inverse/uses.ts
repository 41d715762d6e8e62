/** The products that an inverse goes into. */
import { productOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { shapeOf } from "../../program/shapes";
import { readersOf } from "../../syntax/inline";
import { descendants, is } from "../../syntax/query";
import type { Call, Expression, Node } from "../../syntax/tree";
import { chainOf } from "../product-order";

export interface Use {
  /** The inverse, or its name. */
  node: Expression;
  /** With any sign, scalar or `.T` around it. */
  factor: Expression;
  isTransposed: boolean;
  root: Expression;
  chain: Expression[];
}

function productAbove(node: Node): Expression | null {
  const above = is(node.parent, "Attribute") ? node.parent.parent : node.parent;
  return productOf(above)?.includes(node as Expression) ? (above as Expression) : null;
}

function useOf(program: Program, node: Expression): Use | null {
  const isTransposed = is(node.parent, "Attribute") && node.parent.attr === "T";
  const isScalar = (each: Expression): boolean => shapeOf(program, each)?.shape.length === 0;
  const scales = (above: Node | null, inner: Expression): above is Expression =>
    (is(above, "UnaryOp") && above.op === "-") ||
    (is(above, "BinOp") &&
      above.op === "*" &&
      isScalar(above.left === inner ? above.right : above.left));
  let factor = isTransposed ? (node.parent as Expression) : node;
  while (scales(factor.parent, factor)) factor = factor.parent;
  let root = productAbove(factor);
  if (!root) return null;
  let chain: Expression[] = productOf(root)!;
  for (let above: Expression | null = root; above; above = productAbove(above)) {
    const longer = chainOf(program, above);
    if (!longer.includes(factor)) break;
    [root, chain] = [above, longer];
  }
  return { node, factor, isTransposed, root, chain };
}

/** What holds the inverse, if it is not used on the spot. */
export function holderOf({ parent }: Call): Expression | null {
  return is(parent, "Assign") && parent.targets.length === 1 ? parent.targets[0] : null;
}

/** Null if it is used in any other way too. */
export function usesOf(program: Program, call: Call): Use[] | null {
  const holder = holderOf(call);
  let readers: Node[] = [call];
  if (is(holder, "Name")) readers = readersOf(holder);
  else if (is(holder, "Attribute")) {
    const modules = program.recording.sources.flatMap(({ file }) => program.module(file) ?? []);
    readers = descendants(modules, "Attribute").filter(
      ({ attr, ctx }) => attr === holder.attr && ctx === "load",
    );
  }
  const uses = readers.map((reader) => useOf(program, reader as Expression));
  return uses.length > 0 && uses.every((each) => each !== null) ? uses : null;
}
