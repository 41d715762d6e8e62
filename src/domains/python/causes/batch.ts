/** Makes a loop's calls all at once, before its first trip. */
import type { Program } from "../program/program";
import { codeOf, insertBefore, removeStatements } from "../syntax/edit";
import { whyChanged, whyImpure } from "../syntax/effects";
import { inlined, readersOf, targetOf } from "../syntax/inline";
import { contains, descendants, enclosingLoops, is, same } from "../syntax/query";
import { statementOf } from "../syntax/query";
import { reachingDefinitions, variableOf } from "../syntax/scopes";
import { operand, replaceExpression, substitute } from "../syntax/substitute";
import type { Expression, Generator, Loop, Name, Node, NodeOf } from "../syntax/tree";
import { refuse, type Draft } from "./draft";
import { isInTry, isSkippable } from "./sites";

/** The code of a sequence of an argument's values in all trips, or null if it is the same in each. */
export type Gather = (argument: Expression) => string | null;

export interface Batch {
  replaces: Expression;
  name: string;
  /** The call would fail for a loop that makes no trip. */
  needsTrips?: boolean;
  /** Gives a sequence with an item for each trip. */
  code(gather: Gather): string;
}

type Head = NodeOf<"For"> | Generator;

function headOf(loop: Loop): Head {
  if (is(loop, "While")) refuse("The trips of a `while` loop are not known beforehand.");
  if (is(loop, "For") && descendants(loop.body, "Break", "Return").length > 0)
    refuse("The loop may end early.");
  return is(loop, "For") ? loop : loop.generators.at(-1)!;
}

/** Code for what the loop runs over, which can be read more than once. */
function itemsOf(program: Program, draft: Draft, { kind, iter }: Head): string {
  const isOneShot = descendants(iter, "Name").some(
    (name) => program.valueOf(name)?.kind === "other" && !is(name.parent, "Attribute"),
  );
  const impurity = whyImpure(iter, program.knowledge);
  if (!isOneShot && !impurity) return codeOf(iter);
  const callee = is(iter, "Call") && program.definitionOf(iter.func);
  const isLazy = callee && descendants(callee, "Yield", "YieldFrom").length > 0;
  if (kind !== "For" || isLazy) refuse("What the loop runs over may not be readable twice.");
  const items = draft.fresh("items");
  draft.add(insertBefore(statementOf(iter), `${items} = list(${codeOf(iter)})`));
  return items;
}

/** All of some code but the calls that leave it, which are known to change nothing. */
const without = (nodes: Node[], calls: Node[]): Node[] =>
  nodes.flatMap((node) => {
    if (calls.includes(node)) return [];
    return calls.some((call) => contains(node, call)) ? without(node.children, calls) : node;
  });

function gatherer(program: Program, loop: Loop, body: Node[], items: string): Gather {
  const [{ knowledge }, head] = [program, headOf(loop)];
  const isTarget = (name: Name): boolean =>
    reachingDefinitions(name.id, name).every((each) => contains(head.target, each)) &&
    descendants(head.target, "Name").some(({ id }) => id === name.id);
  return (argument) => {
    let varies = false;
    const expand = (node: Expression): string => {
      const impurity = whyImpure(node, knowledge);
      if (impurity) refuse(`An argument ${impurity}.`);
      return substitute(node, (each) => {
        if (!is(each, "Name")) return null;
        const isLocal = reachingDefinitions(each.id, each).some((it) => contains(loop, it));
        const value = isLocal && is(loop, "For") && inlined(each, knowledge, argument);
        if (value && contains(loop, value)) return expand(value);
        const isPart = is(each.parent, "Attribute") && program.valueOf(each.parent);
        const change = whyChanged(isPart ? each.parent! : each, body, knowledge);
        if (change) refuse(`An argument ${change}, so one trip may need the one before.`);
        varies ||= isTarget(each);
        return null;
      });
    };
    const code = expand(argument);
    if (!varies) return null;
    const isWhole =
      same(argument, head.target) &&
      (items === codeOf(head.iter) ? program.valueOf(head.iter)?.kind : "list");
    if (isWhole === "array" || isWhole === "list") return items;
    return `[${operand(code, ",")} for ${codeOf(head.target)} in ${operand(items, "or")}]`;
  };
}

/** All of them are in the same loop. */
export function inBatches(program: Program, draft: Draft, batches: Batch[]): void {
  const [loop] = enclosingLoops(batches[0].replaces);
  if (!loop) refuse("The loop is in another function.");
  if (batches.some(({ replaces }) => isSkippable(replaces, loop) || isInTry(replaces)))
    refuse("Some trips may not make the call.");
  const head = headOf(loop);
  const items = itemsOf(program, draft, head);
  const body = without(
    is(loop, "For") ? loop.body : [],
    batches.map(({ replaces }) => replaces),
  );
  const change = items === codeOf(head.iter) && whyChanged(head.iter, body, program.knowledge);
  if (change) refuse(`What the loop runs over ${change}.`);
  const codes = batches.map((batch) => {
    const code = batch.code(gatherer(program, loop, body, items));
    return batch.needsTrips ? `${code} if list(${items}) else []` : code;
  });
  if (is(loop, "ListComp") && loop.generators.length === 1 && loop.elt === batches[0].replaces) {
    draft.add(replaceExpression(loop, `list(${codes[0]})`));
    return;
  }
  const holders = batches.map(({ replaces }) => {
    const holder = targetOf(replaces.parent);
    const isOnly = holder && variableOf(holder.id, holder).definitions.length === 1;
    return isOnly && readersOf(holder).every(({ from }) => from > holder.from) ? holder : null;
  });
  const names = batches.map(({ name }, at) => holders[at]?.id ?? draft.fresh(name));
  const sequences = codes.map((code, at) => {
    if (!is(loop, "For")) return code;
    const all = draft.fresh(`${names[at]}_by_trip`);
    draft.add(insertBefore(loop, `${all} = ${code}`));
    return all;
  });
  draft.add(
    batches.flatMap(({ replaces }, at) =>
      holders[at] ? [] : replaceExpression(replaces, names[at]),
    ),
    removeStatements(holders.flatMap((holder) => (holder ? statementOf(holder) : []))),
  );
  const { target, iter } = head;
  draft.add(
    { ...(target.parens ?? target), text: [operand(target, ","), ...names].join(", ") },
    replaceExpression(iter, `zip(${[operand(items, ","), ...sequences].join(", ")})`),
  );
}
