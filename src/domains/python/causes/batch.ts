/** Makes a loop's calls all at once, before its first trip. */
import type { Program } from "../program/program";
import { codeOf, insertBefore, removeStatements } from "../syntax/edit";
import { whyChanged, whyImpure } from "../syntax/effects";
import { inlined, readersOf, targetOf } from "../syntax/inline";
import { contains, descendants, enclosingLoops, is, repeatedPart, same } from "../syntax/query";
import { statementOf } from "../syntax/query";
import { reachingDefinitions, variableOf } from "../syntax/scopes";
import { operand, replaceExpression, substitute } from "../syntax/substitute";
import type { Expression, Generator, Loop, Name, NodeOf } from "../syntax/tree";
import { refuse, type Draft } from "./draft";
import { isInTry, isSkippable } from "./sites";

/** The code of a sequence of an argument's values in all trips, or null if it is the same in each. */
export type Gather = (argument: Expression) => string | null;

export interface Batch {
  replaces: Expression;
  name: string;
  /** Gives a sequence with an item for each trip. */
  code(gather: Gather): string;
}

type Head = NodeOf<"For"> | Generator;

function headOf(program: Program, loop: Loop): Head {
  if (is(loop, "While")) refuse("The trips of a `while` loop are not known beforehand.");
  const head = is(loop, "For") ? loop : loop.generators.at(-1)!;
  const isOneShot = descendants(head.iter, "Name").some(
    (name) => program.valueOf(name)?.kind === "other" && !is(name.parent, "Attribute"),
  );
  if (isOneShot || whyImpure(head.iter, program.knowledge))
    refuse("What the loop runs over may not be readable twice.");
  if (is(loop, "For") && descendants(loop.body, "Break", "Return").length > 0)
    refuse("The loop may end early.");
  return head;
}

function gatherer(program: Program, loop: Loop, head: Head): Gather {
  const { knowledge } = program;
  const body = is(loop, "For") ? loop.body : repeatedPart(loop).filter((it) => it !== head.target);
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
        const change = is(loop, "For") && whyChanged(isPart ? each.parent! : each, body, knowledge);
        if (change) refuse(`An argument ${change}, so one trip may need the one before.`);
        varies ||= isTarget(each);
        return null;
      });
    };
    const code = expand(argument);
    if (!varies) return null;
    const isWhole = same(argument, head.target) && program.valueOf(head.iter)?.kind;
    if (isWhole === "array" || isWhole === "list") return codeOf(head.iter);
    return `[${operand(code, ",")} for ${codeOf(head.target)} in ${operand(head.iter, "or")}]`;
  };
}

/** All of them are in the same loop. */
export function inBatches(program: Program, draft: Draft, batches: Batch[]): void {
  const [loop] = enclosingLoops(batches[0].replaces);
  if (!loop) refuse("The loop is in another function.");
  if (batches.some(({ replaces }) => isSkippable(replaces, loop) || isInTry(replaces)))
    refuse("Some trips may not make the call.");
  const head = headOf(program, loop);
  const codes = batches.map((batch) => batch.code(gatherer(program, loop, head)));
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
    const all = draft.fresh(`all_${names[at]}`);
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
    replaceExpression(iter, `zip(${[operand(iter, ","), ...sequences].join(", ")})`),
  );
}
