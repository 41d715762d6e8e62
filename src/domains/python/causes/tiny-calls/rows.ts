/** Rewrites for `apply` and `iterrows`. */
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { argumentsFor } from "../../syntax/aliases";
import { codeOf } from "../../syntax/edit";
import { whyImpure } from "../../syntax/effects";
import { calledName } from "../../syntax/imports";
import { readersOf } from "../../syntax/inline";
import { argumentOf, descendants, is, moduleOf, same } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { addPlainCells } from "./cells";
import { Columns } from "./columns";
import { callbackOf, columnAt, isByRow, methodAt, tableUnder, type Callback } from "./tables";

const NEEDS_SERIES = "A row is used as a Series, and not only by its columns' names.";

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
  const isCheap = descendants(owner, "Call").length === 0 && !whyImpure(owner, program.knowledge);
  const isRow = isByRow(call);
  if (!isCheap || (!isRow && program.valueOf(owner)?.kind !== "series" && !columnAt(owner)))
    refuse("The table is not a plain variable or column.");
  const draft = new Draft(call);
  const columns = new Columns(program, draft, call);
  const table = operand(owner, ".");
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

/** The name of a function that is like `iterrows`, with the same values in each row. */
export const rowsHelper = (draft: Draft): string =>
  draft.helper(
    "plain_rows",
    (name) => `def ${name}(table):
\t"""Like iterrows, with a dictionary for each row in place of a Series."""
\tcolumns = list(table.columns)
\tfor label, values in zip(table.index, table.to_numpy()):
\t\tyield label, dict(zip(columns, values))`,
  );

/** Makes the uses of a row fit for a dictionary. `home` is in the file that the draft edits. */
export function asDictionary(
  program: Program,
  draft: Draft,
  uses: Node[],
  home: Node | null,
  hops = 3,
): void {
  for (const use of uses) {
    const { parent } = use;
    const isNamed =
      is(parent, "Subscript") &&
      parent.ctx === "load" &&
      (columnAt(parent) || program.valueOf(parent.slice)?.kind === "text");
    if (isNamed || methodAt(parent?.parent ?? null, /^get$/)) continue;
    const isInText = descendants(moduleOf(use), "JoinedStr").some(
      (it) => it.from < use.from && use.to < it.to,
    );
    if (is(parent, "Attribute") && columnAt(parent) && home && moduleOf(use) === moduleOf(home)) {
      const quote = isInText ? "'" : '"';
      draft.add(replaceExpression(parent, `${codeOf(use)}[${quote}${parent.attr}${quote}]`));
      continue;
    }
    const callee = is(parent, "Call") && hops > 0 && program.definitionOf(parent.func);
    const parameter =
      callee && callee.args.find((it) => argumentsFor(parent, callee, it)[0] === use);
    if (!parameter) refuse(NEEDS_SERIES);
    asDictionary(program, draft, variableOf(parameter.name, callee.body[0]).uses, home, hops - 1);
  }
}

const usesOfRow = (callback: Callback): Node[] =>
  variableOf(callback.args[0]?.name ?? refuse(NEEDS_SERIES), [callback.body].flat()[0]).uses;

export function byPlainRows(program: Program, node: Expression): Rewrite {
  const { owner, name, call } = methodAt(node, /^(?:apply|iterrows)$/) ?? refuse(NEEDS_SERIES);
  const title = "Go through the rows as dictionaries";
  const callback = name === "apply" && (callbackOf(program, call.args[0]) ?? refuse(NEEDS_SERIES));
  const isAbove = callback && moduleOf(callback) === moduleOf(call) && callback.from < call.from;
  const draft = new Draft(isAbove ? callback : call);
  const rows = `${rowsHelper(draft)}(${codeOf(owner)})`;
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
  if (descendants(owner, "Call").length > 0) refuse("The table is not a plain variable.");
  const isWide = descendants(callback, "Call").some((each) => calledName(each) === "pandas.Series");
  const inner = new Draft(call);
  asDictionary(program, is(callback, "Lambda") ? inner : draft, usesOfRow(callback), call);
  const row = is(callback, "Lambda") ? callback.args[0].name : draft.fresh("row");
  const given = [
    row,
    ...(extra ? [`*${operand(extra, ".")}`] : []),
    ...keywords.map((it) => codeOf(it)),
  ];
  if (is(callback, "Lambda") && (given.length > 1 || callback.args.length > 1))
    refuse("apply is given options.");
  const item = is(callback, "Lambda")
    ? codeOf(callback.body, inner.edits)
    : `${codeOf(call.args[0])}(${given.join(", ")})`;
  const whole = draft.library(isWide ? "pandas.DataFrame" : "pandas.Series", call);
  const code = `${whole}([${item} for _, ${row} in ${rows}], index=${operand(owner, ".")}.index)`;
  return draft.add(replaceExpression(call, code)).rewrite(title);
}
