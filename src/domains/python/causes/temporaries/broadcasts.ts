/** Finds small arrays that are blown up, worked on, and reduced again. */
import * as operations from "../../program/operations";
import type { Program } from "../../program/program";
import { shapeOf, sizeOf } from "../../program/shapes";
import { readersOf, targetOf } from "../../syntax/inline";
import { blockOf, is, statementOf } from "../../syntax/query";
import { assignedValue, reachingDefinitions, valueOf } from "../../syntax/scopes";
import type { Expression, Name, Node, Statement } from "../../syntax/tree";

export interface Broadcast {
  /** Where the large arrays are reduced. */
  sink: Expression;
  /** Where the largest first arises. */
  origin: Expression;
  /** All that is large on the way, and the smaller arrays that it is made from. */
  large: Set<Expression>;
  inputs: Expression[];
  /** In the order of the text, the sink's last. */
  statements: Statement[];
}

const OVER_RESULT = 2;
const OVER_INPUTS = 4;
const BLOWS_UP = /^(?:tile|repeat|kron|meshgrid|(?:\w+\.)?outer)$/;

export const elementsOf = (program: Program, node: Expression): number =>
  sizeOf(shapeOf(program, node) ?? { shape: [NaN] });

const blowsUp = (node: Node): boolean => BLOWS_UP.test(operations.arrayCallOf(node)?.name ?? "");

function reducedBy(node: Node): Expression[] | null {
  const reduction = operations.reductionOf(node);
  if (reduction) return [reduction.args[0]];
  return operations.productOf(node) ?? operations.einsumOf(node)?.operands ?? null;
}

function operandsOf(node: Node): Expression[] | null {
  if (is(node, "Subscript")) return [node.value];
  if (blowsUp(node)) return operations.arrayCallOf(node)!.args;
  return operations.elementwiseOf(node) ?? reducedBy(node);
}

/** Whether a use only feeds more arithmetic, so that the array is not itself a result. */
function isConsumed({ parent }: Node): boolean {
  if (is(parent, "AugAssign") || (is(parent, "Attribute") && parent.attr === "shape")) return true;
  const user = is(parent, "Attribute") ? parent.parent! : parent!;
  return !!operandsOf(user) || operations.arrayCallOf(user)?.name === "fill_diagonal";
}

/** What the statements just before gave a name, if it is only an intermediate. */
function sourcesOf(name: Name): Expression[] {
  const block = blockOf(statementOf(name));
  return reachingDefinitions(name.id, name).flatMap((definition) => {
    const statement = statementOf(definition);
    if (!is(definition, "Name") || !block.includes(statement) || definition.from > name.from)
      return [];
    if (!readersOf(definition).every(isConsumed)) return [];
    const isUnpacked = is(statement, "Assign") && blowsUp(statement.value);
    return is(statement, "AugAssign") || isUnpacked
      ? statement.value
      : (assignedValue(definition) ?? []);
  });
}

export function broadcastInto(program: Program, sink: Expression): Broadcast | null {
  const reduced = reducedBy(sink);
  if (!reduced) return null;
  const elements = (node: Expression): number => elementsOf(program, node);
  const least = Math.max(2, OVER_RESULT * elements(sink));
  const [large, inputs, origins] = [new Set<Expression>(), [] as Expression[], [] as Expression[]];
  const isShrunk = (node: Expression, size: number): boolean =>
    !(OVER_INPUTS * elements(node) > size);

  function visit(node: Expression, holder?: Name): void {
    if (large.has(node)) return;
    const size = elements(node) || (holder && blowsUp(node) ? elements(holder) : 0);
    const parts = is(node, "Name") ? sourcesOf(node) : (operandsOf(node) ?? []);
    if (size < least || parts.length === 0) return void inputs.push(node);
    large.add(node);
    const grows = blowsUp(node) || operations.elementwiseOf(node);
    if (grows && parts.every((part) => isShrunk(part, size))) {
      origins.push(holder && !elements(node) ? holder : node);
      inputs.push(...parts);
    } else for (const part of parts) visit(part, is(node, "Name") ? node : undefined);
  }

  for (const each of reduced) visit(each);
  const [origin] = origins.toSorted((a, b) => elements(b) - elements(a) || a.from - b.from);
  if (!origin || !inputs.every((input) => isShrunk(input, elements(origin)))) return null;
  const statements = [...new Set([...large, sink].map(statementOf))];
  return { sink, origin, large, inputs, statements: statements.sort((a, b) => a.from - b.from) };
}

/** The user has already cut the work into blocks. */
export function isBlocked({ inputs }: Broadcast): boolean {
  const isCut = (node: Expression | null, hops = 4): boolean => {
    if (hops === 0) return false;
    if (is(node, "Name")) return isCut(valueOf(node), hops - 1);
    if (!is(node, "Subscript")) return false;
    const isRange = (index: Expression): boolean =>
      is(index, "Slice") && !!index.lower && !!index.upper;
    return operations.indexesOf(node).some(isRange) || isCut(node.value, hops - 1);
  };
  return inputs.some((input) => isCut(input));
}

export const holderOf = (node: Expression): string | undefined =>
  is(node, "Name") ? node.id : targetOf(node.parent)?.id;
