/** Moves what is the same in every trip to before its loop. */
import { shapeOf } from "../../program/shapes";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { codeOf, insertBefore } from "../../syntax/edit";
import {
  ancestors,
  contains,
  descendants,
  is,
  isComprehension,
  isStatement,
  same,
  statementOf,
} from "../../syntax/query";
import { isReadAfter, variableOf } from "../../syntax/scopes";
import { operand } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { expressionPieces, stemOf, type Invariant } from "./invariants";
import { movedCode, standIn, takeAway } from "./move";
import { isCode, namesRead } from "./reads";

/** Code for a copy of what an expression gives. */
export function copyOf(program: Program, draft: Draft, node: Expression, code: string): string {
  const [target] = is(node.parent, "Assign") ? node.parent.targets : [];
  const { kind = "" } = shapeOf(program, node) ?? (target && program.resultOf(target)) ?? {};
  if (kind === "array") return `${operand(code, ".")}.copy("K")`;
  return /frame|series|sparse|set/.test(kind)
    ? `${operand(code, ".")}.copy()`
    : `${draft.library("copy.deepcopy")}(${code})`;
}

/** Whether a test around it may be what keeps it from failing. */
export function isGuarded(program: Program, node: Node, outer: Node): boolean {
  const inputs = namesRead(node)
    .filter((name) => !isCode(program, name))
    .map(({ id }) => id);
  const mentions = (tests: Node[]): boolean =>
    tests.some(
      (test) => !contains(test, node) && namesRead(test).some(({ id }) => inputs.includes(id)),
    );
  return ancestors(node)
    .filter((above) => contains(outer, above))
    .some((above) => {
      if (is(above, "If", "IfExp")) return mentions([above.test]);
      return is(above, "BoolOp") ? mentions(above.values) : is(above, "Try");
    });
}

export function hoist(invariant: Invariant): Rewrite | null {
  const { steady, statements, pieces } = invariant;
  const { program, repeater, keys } = steady;
  if (is(repeater, "FunctionDef") || keys.length > 0) return null;
  const anchor = statementOf(repeater);
  const around = ancestors(repeater).filter((each) => contains(anchor, each));
  const isDeferred =
    is(repeater, "Lambda", "GeneratorExp") && !is(repeater.parent, "Call", "keyword");
  if (
    isDeferred ||
    (anchor !== repeater &&
      around.some((each) => isComprehension(each) || is(each, "Lambda", "While")))
  )
    refuse("There is no place before the loop for a statement.");
  for (const node of [...statements, ...pieces.map((piece) => piece.node)]) {
    const reason = steady.whyNeeded(node);
    if (reason) refuse(reason);
    if (isGuarded(program, node, anchor)) refuse("A test decides whether it is worked out at all.");
  }
  for (const { id } of descendants(statements, "Name").filter(({ ctx }) => ctx === "store")) {
    const isSetBefore = variableOf(id, anchor).definitions.some(({ from }) => from < anchor.from);
    if (
      isSetBefore &&
      (isReadAfter(id, anchor) ||
        (is(anchor, "For") && namesRead(anchor.iter).some((name) => name.id === id)))
    )
      refuse(`\`${id}\` would be set even if the loop made no trip.`);
  }

  const draft = new Draft(anchor);
  const lines = movedCode(statements);
  const expressions = expressionPieces(invariant);
  for (const { node, isChanged } of expressions) {
    const twin = expressions.findIndex((other) => same(other.node, node));
    const wanted = `${is(node.parent, "Assign") ? "same_" : ""}${stemOf(program, node)}`;
    const name = draft.once(`${twin}`, wanted, (fresh) => lines.push(`${fresh} = ${codeOf(node)}`));
    draft.add(standIn(node, isChanged ? copyOf(program, draft, node, name) : name));
  }
  draft.add(insertBefore(anchor, lines.join("\n")), takeAway(statements));
  return draft.rewrite(
    isStatement(repeater) ? "Move it out of the loop" : "Work it out once, beforehand",
  );
}
