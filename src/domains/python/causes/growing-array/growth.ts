/** The ways in which a statement makes something longer by copying it. */
import { calleesOf, callSitesOf } from "../../program/callers";
import type { Program } from "../../program/program";
import type { Value } from "../../recording";
import { argumentsFor } from "../../syntax/aliases";
import { calledName, fullName } from "../../syntax/imports";
import { argumentOf, blockOf, descendants, enclosingFunction, is, same } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import type { Expression, NodeOf, Statement } from "../../syntax/tree";

export interface Growth {
  statement: Statement;
  /** What grows, where it is read. */
  grown: Expression;
  /** The expression that makes the longer copy. For `+=` and `.loc`, the statement's target. */
  join: Expression;
  /** A function's full name, or else "+", "+=", "|", "display", "append" or "loc". */
  by: string;
  /** What is joined, in order, with `grown` among it. */
  parts: Expression[];
  /** Whether the statement stores the copy straight back. */
  isDirect: boolean;
}

type Join = Pick<Growth, "join" | "by" | "parts">;

const JOINS_A_LIST =
  /^(?:numpy\.(?:ma\.)?(?:concat(?:enate)?|(?:[vhd]|row_|column_)stack)|(?:pandas|xarray|polars)\.concat|torch\.(?:cat|concat(?:enate)?|[vh]stack)|scipy\.sparse\.[vh]stack)$/;

const termsOf = (node: Expression, op: string): Expression[] =>
  is(node, "BinOp") && node.op === op ? [...termsOf(node.left, op), node.right] : [node];

function joinOf(program: Program, join: Expression): Join | null {
  if (is(join, "BinOp") && /[+|]/.test(join.op))
    return { join, by: join.op, parts: termsOf(join, join.op) };
  if (is(join, "List", "Tuple") && is(join.elts[0], "Starred"))
    return { join, by: "display", parts: [join.elts[0].value, ...join.elts.slice(1)] };
  if (is(join, "Subscript") && /^numpy\.[rc]_$/.test(fullName(join.value) ?? ""))
    return is(join.slice, "Tuple")
      ? { join, by: fullName(join.value)!, parts: join.slice.elts }
      : null;
  if (!is(join, "Call")) return null;
  const by = calledName(join) ?? program.valueOf(join.func)?.name ?? "";
  const [first] = join.args;
  if (JOINS_A_LIST.test(by) && is(first, "List", "Tuple")) return { join, by, parts: first.elts };
  if (/^numpy\.(?:append|insert|union1d)$/.test(by)) {
    const values = argumentOf(join, by === "numpy.insert" ? 2 : 1, "values");
    return first && values ? { join, by, parts: [first, values] } : null;
  }
  if (!is(join.func, "Attribute") || !first || by) return null;
  const parts = [join.func.value, first];
  if (join.func.attr === "union") return { join, by: "|", parts };
  const isAppend = /^_?append$/.test(join.func.attr) && calleesOf(program, join.func).length === 0;
  return isAppend ? { join, by: "append", parts } : null;
}

export const targetOf = (statement: Statement): Expression | null =>
  is(statement, "Assign")
    ? statement.targets[0]
    : is(statement, "AnnAssign")
      ? statement.target
      : null;

/** Whether a parameter is what some caller stores the function's result in. */
function isHandedBack(program: Program, part: Expression): boolean {
  const owner = enclosingFunction(part);
  const parameter = is(part, "Name") && variableOf(part.id, part).definitions[0];
  if (!owner || !parameter || !is(parameter, "arg")) return false;
  return callSitesOf(program, owner).some((call) => {
    const [given] = argumentsFor(call, owner, parameter);
    const targets = is(call.parent, "Assign") ? descendants(call.parent.targets) : [];
    return given && targets.some((target) => same(target, given));
  });
}

/** The same, or a slice or a view of it, is not enough: a window that slides does not grow. */
function grownIn(
  program: Program,
  statement: Statement,
  parts: Expression[],
): Expression | undefined {
  if (is(statement, "Return")) return parts.find((part) => isHandedBack(program, part));
  const target = targetOf(statement);
  if (!target) return undefined;
  const copies = blockOf(statement).flatMap((later) =>
    is(later, "Assign") && later.from > statement.from && same(later.value, target)
      ? later.targets
      : [],
  );
  return parts.find((part) => [target, ...copies].some((each) => same(each, part)));
}

function enlargementOf(program: Program, statement: NodeOf<"Assign">): Growth | null {
  const [join] = statement.targets;
  if (!is(join, "Subscript")) return null;
  const { value } = join;
  const grown = is(value, "Attribute") && /^(?:loc|at)$/.test(value.attr) ? value.value : value;
  const { first, last } = program.observed(grown) ?? {};
  const hasGrown =
    /frame|series/.test(last?.kind ?? "") && (last?.shape?.[0] ?? 0) > (first?.shape?.[0] ?? 0) + 2;
  const isAtEnd = grown !== value && calledName(join.slice) === "len";
  const parts = [grown, statement.value];
  return hasGrown || isAtEnd ? { statement, grown, join, by: "loc", parts, isDirect: true } : null;
}

export function growthsIn(program: Program, statement: Statement): Growth[] {
  if (is(statement, "AugAssign")) {
    const { target, op, value } = statement;
    const growth = { statement, grown: target, join: target, by: "+=", parts: [target, value] };
    return op === "+" ? [{ ...growth, isDirect: true }] : [];
  }
  const enlargement = is(statement, "Assign") && enlargementOf(program, statement);
  if (enlargement) return [enlargement];
  if (!is(statement, "Assign", "AnnAssign", "Return") || !statement.value) return [];
  const { value } = statement;
  const isWrapper = (node: Expression): boolean =>
    is(node, "Call") &&
    is(node.func, "Attribute") &&
    /^(?:reset_index|astype|copy|to[a-z]{3})$/.test(node.func.attr);
  const inner = isWrapper(value) ? [value.children[0].children[0] as Expression] : [];
  const choices = is(value, "IfExp") ? [value.body, value.orelse] : [value, ...inner];
  return (is(statement, "Return") && is(value, "Tuple") ? value.elts : choices).flatMap(
    (choice) => {
      const join = joinOf(program, choice);
      const grown = join && grownIn(program, statement, join.parts);
      const target = targetOf(statement);
      const isSingle = !is(statement, "Assign") || statement.targets.length === 1;
      return grown
        ? { ...join, statement, grown, isDirect: isSingle && !!target && same(target, grown) }
        : [];
    },
  );
}

export const isBuiltIn = ({ by }: Growth): boolean => /^(?:\+=?|\||display)$/.test(by);

/** Roughly what one copy moves. */
export function bytesOf({ kind, bytes, shape, length = 0 }: Value): number {
  return bytes ?? shape?.reduce((a, b) => a * b, 8) ?? (kind === "text" ? length : 16 * length);
}

/** The largest that it was seen to be. */
export function largestOf(program: Program, { grown }: Growth): Value | undefined {
  const { first, last } = program.observed(grown) ?? {};
  return [last, first, program.resultOf(grown)]
    .filter((value) => value !== undefined)
    .toSorted((a, b) => bytesOf(b) - bytesOf(a))[0];
}
