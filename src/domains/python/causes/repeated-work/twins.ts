/** One costly call that is written out several times in a row. */
import { sum } from "../../../../analysis/statistics";
import { changesToResult } from "../../program/changes";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { codeOf, insertBefore } from "../../syntax/edit";
import { whyChanged, whyImpure, type Knowledge } from "../../syntax/effects";
import { ancestors, blockOf, contains, descendants, is, isComprehension } from "../../syntax/query";
import { same, statementOf } from "../../syntax/query";
import { replaceExpression } from "../../syntax/substitute";
import type { Call } from "../../syntax/tree";
import { Draft } from "../draft";
import { hotExpressions, timesRun } from "../sites";
import { secondsOfExpression, stemOf } from "./invariants";
import { isIterator } from "./steady";

export interface Twins {
  calls: Call[];
  seconds: number;
}

const LEAST_SECONDS_A_CALL = 1e-5;
/** Writing a call twice is ordinary style, and matters only where the pair is most of the run. */
const LEAST_SHARE_OF_A_PAIR = 0.7;

/** It runs exactly once when its statement does. */
function isPlain(call: Call): boolean {
  const statement = statementOf(call);
  const around = ancestors(call).filter((each) => contains(statement, each));
  return (
    is(statement, "Assign", "AugAssign", "AnnAssign", "Return", "Expr") &&
    !is(call.parent, "Expr") &&
    !around.some((each) => isComprehension(each) || is(each, "Lambda", "IfExp", "BoolOp"))
  );
}

export function twinsIn(program: Program, knowledge: Knowledge): Twins[] {
  const calls = hotExpressions(program)
    .filter((node) => is(node, "Call"))
    .filter((call) => isPlain(call) && !isIterator(program, call))
    .sort((a, b) => a.from - b.from || b.to - a.to);
  const taken = new Set<Call>();
  return calls.flatMap((first) => {
    if (taken.has(first)) return [];
    const block = blockOf(statementOf(first));
    const twins = calls.filter((call) => {
      const last = statementOf(call);
      if (call.from < first.from || !block.includes(last) || !same(call, first)) return false;
      const between = block.slice(block.indexOf(statementOf(first)), block.indexOf(last));
      const own = is(last, "Assign", "AugAssign") ? [last.value] : [last];
      return call === first || !whyChanged(first, [...between, ...own], knowledge);
    });
    if (twins.length < 2 || whyImpure(first, knowledge)) return [];
    if (twins.some((call) => changesToResult(program, call).length > 0)) return [];
    for (const call of descendants(twins, "Call")) taken.add(call);
    const seconds = sum(twins.map((call) => secondsOfExpression(program, call)));
    const isCostly =
      seconds > LEAST_SECONDS_A_CALL * twins.length * timesRun(program, first).trips &&
      (twins.length > 2 || seconds > LEAST_SHARE_OF_A_PAIR * program.wall);
    return isCostly ? { calls: twins, seconds } : [];
  });
}

export function nameOnce(program: Program, groups: Twins[]): Rewrite {
  const draft = new Draft(groups[0].calls[0]);
  for (const { calls } of groups) {
    const [first] = calls;
    const name = draft.fresh(
      `${is(first.parent, "Assign") ? "same_" : ""}${stemOf(program, first)}`,
    );
    draft.add(insertBefore(statementOf(first), `${name} = ${codeOf(first)}`));
    draft.add(calls.map((call) => replaceExpression(call, name)));
  }
  return draft.rewrite("Work it out once, and give it a name");
}
