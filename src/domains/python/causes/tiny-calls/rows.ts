/** Rewrites for `apply` and `iterrows`. */
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { codeOf } from "../../syntax/edit";

import { calledName } from "../../syntax/imports";
import { readersOf } from "../../syntax/inline";
import { argumentOf, descendants, is, moduleOf, same } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { addPlainCells } from "./cells";
import { Columns } from "./columns";
import { asDictionary, NEEDS_SERIES, rowsHelper } from "./dictionaries";
import {
  AS_ONE_TYPE,
  callbackOf,
  columnAt,
  isByRow,
  methodAt,
  tableCode,
  tableUnder,
  type Callback,
} from "./tables";

/** A row of numbers has one type, so its integers are floats if any column is. */
function hasWidenedRows(program: Program, table: Expression): boolean {
  const { items = [] } = program.valueOf(tableUnder(program, table) ?? table) ?? {};
  return (
    items.every((it) => /^(?:u?int|float)/.test(it)) &&
    ["int", "float"].every((kind) => items.some((it) => it.includes(kind)))
  );
}

export function byColumns(program: Program, node: Expression): Rewrite | null {
  const method = methodAt(node, /^(?:apply|map)$/);
  if (!method) return null;
  const { owner, call } = method;
  const callback =
    callbackOf(program, call.args[0]) ?? refuse("The function is not one of the program's own.");
  if (call.args.length > 1 || call.keywords.some(({ arg }) => arg !== "axis"))
    refuse("apply is given options.");

  const isRow = isByRow(call);
  if (!isRow && program.valueOf(owner)?.kind !== "series" && !columnAt(owner))
    refuse("The table is not a plain variable or column.");
  const draft = new Draft(call);
  const columns = new Columns(program, draft, call);
  const table = tableCode(draft, owner);
  let code = columns.ofCallback(callback, isRow ? { table } : { column: table });
  if (!code.includes(table)) refuse("The function does not use its argument.");
  const isArithmetic = !columns.losesIndex && !/[<>=~&|/]|\d\.|\(.*\w\(/.test(code);
  if (isRow && isArithmetic && hasWidenedRows(program, owner))
    code = `${operand(code, ".")}.astype(float)`;
  const [target] = is(call.parent, "Assign") ? call.parent.targets : [];
  const isColumnOfSame =
    is(target, "Subscript") &&
    same(target.value, isRow ? owner : (columnAt(owner)?.owner ?? owner));
  if (!isColumnOfSame) {
    const name = isRow ? "" : `, name=${table}.name`;
    const values = columns.losesIndex ? code : `${operand(code, ".")}.array`;
    code = `${draft.library("pandas.Series")}(${values}, index=${table}.index${name})`;
  }
  return draft.add(replaceExpression(call, code)).rewrite("Compute with whole columns");
}

const usesOfRow = (callback: Callback): Node[] =>
  variableOf(callback.args[0]?.name ?? refuse(NEEDS_SERIES), [callback.body].flat()[0]).uses;

export function byPlainRows(program: Program, node: Expression): Rewrite {
  const { owner, name, call } = methodAt(node, /^(?:apply|iterrows)$/) ?? refuse(NEEDS_SERIES);
  const title = "Go through the rows as dictionaries";
  const callback = name === "apply" && (callbackOf(program, call.args[0]) ?? refuse(NEEDS_SERIES));
  const isAbove = callback && moduleOf(callback) === moduleOf(call) && callback.from < call.from;
  const draft = new Draft(isAbove ? callback : call);
  const table = callback ? tableCode(draft, owner) : codeOf(owner);
  const rows = `${rowsHelper(draft)}(${table})`;
  if (!callback) {
    const isCounted = calledName(call.parent) === "enumerate";
    const head = isCounted ? call.parent!.parent : call.parent;
    if (!is(head, "For", "comprehension")) refuse(NEEDS_SERIES);
    const second = (each: Node): Node =>
      (is(each, "Tuple") && each.elts[1]) || refuse(NEEDS_SERIES);
    const row = second(isCounted ? second(head.target) : head.target);
    const uses = !is(row, "Name")
      ? refuse(NEEDS_SERIES)
      : is(head, "For")
        ? readersOf(row)
        : variableOf(row.id, row).uses;
    asDictionary(program, draft, uses, call);
    if (is(head, "For")) addPlainCells(program, draft, head, true);
    return draft.add(replaceExpression(call, rows)).rewrite(title);
  }

  const extra = argumentOf(call, null, "args");
  const keywords = call.keywords.filter(({ arg }) => !/^(?:axis|args)$/.test(arg ?? ""));
  if (
    call.args.length > 1 ||
    keywords.some(({ arg }) => /^(?:raw|result_type|engine)$/.test(arg ?? ""))
  )
    refuse("apply is given options.");

  const results = is(callback, "Lambda")
    ? [callback.body]
    : descendants(callback, "Return").map(({ value }) => value);
  const wide = results
    .filter((each) => is(each, "Call"))
    .filter((each) => calledName(each) === "pandas.Series");
  const isWide = descendants(callback, "Call").some((each) => calledName(each) === "pandas.Series");
  const inner = new Draft(call);
  const isPrivate =
    is(callback, "Lambda") || (isAbove && variableOf(callback.name, callback).uses.length === 1);
  const unwraps =
    isPrivate &&
    wide.length === results.length &&
    wide.every(
      ({ children, args }) => children.length === 2 && is(args[0], "Dict", "List", "Tuple"),
    );
  for (const {
    from,
    to,
    args: [fields],
  } of unwraps ? wide : [])
    (is(callback, "Lambda") ? inner : draft).add(
      { from, to: fields.from, text: "" },
      { from: fields.to, to, text: "" },
    );
  asDictionary(program, is(callback, "Lambda") ? inner : draft, usesOfRow(callback), call);
  const row = is(callback, "Lambda") ? callback.args[0].name : draft.fresh("row");
  const given = [
    row,
    ...(is(extra, "Tuple")
      ? extra.elts.map((it) => codeOf(it))
      : extra
        ? [`*${operand(extra, ".")}`]
        : []),
    ...keywords.map((it) => codeOf(it)),
  ];
  if (is(callback, "Lambda") && (given.length > 1 || callback.args.length > 1))
    refuse("apply is given options.");
  const item = is(callback, "Lambda")
    ? codeOf(callback.body, inner.edits)
    : `${codeOf(call.args[0])}(${given.join(", ")})`;
  const whole = draft.library(isWide ? "pandas.DataFrame" : "pandas.Series", call);
  const code = `${whole}([${item} for _, ${row} in ${rows}], index=${table}.index)`;
  return draft.add(replaceExpression(call, code + (unwraps ? AS_ONE_TYPE : ""))).rewrite(title);
}
