/** The shapes that pandas code has in the source. */
import { indexesOf, stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Value } from "../../recording";
import { functionsOf } from "../../syntax/aliases";
import { codeOf, insertBefore } from "../../syntax/edit";
import { ancestors, argumentOf, descendants, is, statementOf } from "../../syntax/query";
import { valueOf } from "../../syntax/scopes";
import { operand } from "../../syntax/substitute";
import type { Call, Expression, FunctionDef, Node, NodeOf } from "../../syntax/tree";
import { words } from "../../syntax/vocabulary";
import { refuse, type Draft } from "../draft";

export type Callback = FunctionDef | NodeOf<"Lambda">;

/** For a table that stands for a Series of each row or group, whose numbers all had one type. */
export const AS_ONE_TYPE = ".pipe(lambda it: it.astype(it.to_numpy().dtype).infer_objects())";

/** Attributes of pandas' own, which hide a column of the same name. */
const ATTRIBUTES = words(`name index values size shape dtype dtypes T loc iloc at iat array empty
  ndim columns str dt cat axes attrs flags`);

export function methodAt(
  node: Node | null,
  names: RegExp,
): { owner: Expression; name: string; call: Call } | null {
  if (!is(node, "Call") || !is(node.func, "Attribute") || !names.test(node.func.attr)) return null;
  return { owner: node.func.value, name: node.func.attr, call: node };
}

/** Of `table["a"]` or `table.a`. */
export function columnAt(node: Node | null): { owner: Expression; column: string } | null {
  if (is(node, "Subscript")) {
    const column = stringOf(node.slice);
    return column === null ? null : { owner: node.value, column };
  }
  const isCalled = is(node?.parent, "Call") && node.parent.func === node;
  if (!is(node, "Attribute") || isCalled || ATTRIBUTES.has(node.attr)) return null;
  return { owner: node.value, column: node.attr };
}

const isTable = (value: Value | undefined): value is Value =>
  value?.kind === "frame" || value?.kind === "series";

/** The table at the start of a chain of attributes, items and calls. */
export function tableUnder(program: Program, node: Expression): Expression | null {
  if (isTable(program.valueOf(node))) return node;
  const below = is(node, "Call")
    ? node.func
    : is(node, "Attribute", "Subscript")
      ? node.value
      : valueOf(node);
  return below && below.from <= node.from ? tableUnder(program, below) : null;
}

/** The `groupby` or `rolling` behind an expression, and what was selected from it. */
export function groupingOf(
  given: Expression,
): { call: Call; owner: Expression; name: string; selected?: Expression } | null {
  const node = valueOf(given) ?? given;
  const own = methodAt(node, /^(?:groupby|resample|rolling|expanding)$/);
  if (own || !is(node, "Subscript", "Attribute")) return own;
  const whole = groupingOf(node.value);
  return whole && { ...whole, selected: node };
}

/** Code for a table that can be written many times. One that a call makes is given a name first. */
export function tableCode(draft: Draft, table: Expression): string {
  if (descendants(table, "Call").length === 0) return operand(table, ".");
  const statement = statementOf(table);
  const above = ancestors(table);
  const isFirst = above
    .slice(0, above.indexOf(statement))
    .every((each) => is(each, "Call", "Attribute", "Subscript"));
  const follows = descendants(statement, "Call").some(({ to }) => to <= table.from);
  if (!isFirst || follows || !is(statement, "Assign", "Return"))
    refuse("The table is not a plain variable.");
  return draft.once(`${table.from}:${table.to}`, "table", (name) =>
    draft.add(insertBefore(statement, `${name} = ${codeOf(table)}`)),
  );
}

export function callbackOf(program: Program, node: Expression | undefined): Callback | null {
  const value = node && (valueOf(node) ?? node);
  if (!value || is(value, "Lambda")) return value ?? null;
  const [only, other] = functionsOf(value, program.knowledge);
  return only && !other ? only : null;
}

export function isByRow(call: Call): boolean {
  const axis = argumentOf(call, 1, "axis");
  return is(axis, "Constant") && (axis.value === 1 || axis.value === "columns");
}

export interface Cell {
  node: Expression;
  table: Expression;
  /** Null in a Series, and where a whole row is taken. */
  column: Expression | string | null;
  row: Expression;
  isByPosition: boolean;
}

const isOneRow = (program: Program, row: Expression): boolean =>
  !is(row, "Slice", "List", "Compare", "Tuple") &&
  stringOf(row) === null &&
  !tableUnder(program, is(row, "BinOp") ? row.left : is(row, "UnaryOp") ? row.operand : row) &&
  !(is(row, "BinOp") && /[&|]/.test(row.op)) &&
  !/array|list/.test(program.valueOf(row)?.kind ?? "");

/** Of `table.loc[i, "a"]`, `table["a"].iloc[i]`, `table.iloc[i]`, `series[i]` and the like. */
export function cellAt(program: Program, node: Node): Cell | null {
  if (!is(node, "Subscript")) return null;
  const indexer =
    is(node.value, "Attribute") && /^i?(?:loc|at)$/.test(node.value.attr) && node.value;
  const holder = indexer ? indexer.value : node.value;
  const isByPosition = !!indexer && indexer.attr.startsWith("i");
  const [row, second] = indexesOf(node);
  if (!row || !isOneRow(program, row) || is(second, "Slice", "List")) return null;
  const kind = program.valueOf(holder)?.kind;
  const picked = columnAt(holder);
  if (!second && picked && program.valueOf(picked.owner)?.kind === "frame")
    return { node, table: picked.owner, column: picked.column, row, isByPosition };
  if (kind === "series" ? second : kind !== "frame" || !indexer) return null;
  return { node, table: holder, column: stringOf(second) ?? second ?? null, row, isByPosition };
}

/** The comparisons of `table[table.a == x]` or `table.loc[(table.a == x) & …, "b"]`. */
export function conditionsOf(program: Program, node: Node): NodeOf<"Compare">[] {
  if (!is(node, "Subscript") || !tableUnder(program, node.value)) return [];
  const split = (given: Expression): Expression[] => {
    const each = valueOf(given) ?? given;
    return is(each, "BinOp") && each.op === "&" ? [each.left, each.right].flatMap(split) : [each];
  };
  const parts = indexesOf(node).slice(0, 1).flatMap(split);
  const isEquality = (part: Expression): part is NodeOf<"Compare"> =>
    is(part, "Compare") && part.ops.join() === "==" && !!tableUnder(program, part.left);
  return parts.every(isEquality) ? parts : [];
}
