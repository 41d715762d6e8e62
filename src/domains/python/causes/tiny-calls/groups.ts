/** Rewrites for work that is done group by group. */
import { stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { codeOf } from "../../syntax/edit";
import { whyChanged } from "../../syntax/effects";
import { inlined, readersOf } from "../../syntax/inline";
import { ancestors, argumentOf, contains, descendants, enclosingLoops } from "../../syntax/query";
import { is, statementOf } from "../../syntax/query";
import { valueOf, variableOf } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Call, Expression, Name, Node } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { Aggregations, reductionAt, type Grouper } from "./aggregations";
import { bindingKey, type Binding } from "./columns";
import { callbackOf, columnAt, groupingOf, methodAt, tableCode } from "./tables";

const NO_FORM = "The groups are made in a way that has no known form for whole columns.";
const BRANCHES = "The work on one group branches.";

function grouperOf(
  program: Program,
  draft: Draft,
  node: Expression,
  call?: Call,
): [Grouper, Binding] {
  const { owner, name, selected, call: grouping } = groupingOf(node) ?? refuse(NO_FORM);
  const isStale = valueOf(node) && !inlined(node, program.knowledge);
  if (name === "resample" || isStale) refuse(NO_FORM);
  const [table, picked] = [tableCode(draft, owner), columnAt(selected ?? null)];
  const column = picked ? `${table}[${JSON.stringify(picked.column)}]` : table;
  const raw = call && argumentOf(call, null, "raw");
  const isRaw = is(raw, "Constant") && raw.value === true;
  const keywords = grouping.keywords.map((each) => codeOf(each));
  if (name !== "groupby") {
    const given = [...grouping.args.map((each) => codeOf(each)), ...keywords].join(", ");
    const of = (code: string): string => `${operand(code, ".")}.${name}(${given})`;
    return [{ of, column, isWindow: true, isRaw }, { column }];
  }
  const isKnown = grouping.keywords.every(({ arg }) =>
    /^(?:sort|observed|dropna|group_keys)$/.test(arg ?? ""),
  );
  if (grouping.args.length !== 1 || !isKnown) refuse(NO_FORM);
  const [by] = grouping.args;
  const keyOf = (key: Expression): string =>
    stringOf(key) !== null || program.valueOf(key)?.kind === "text"
      ? `${table}[${codeOf(key)}]`
      : is(key, "Name")
        ? refuse(NO_FORM)
        : codeOf(key);
  const keys = (is(by, "List") ? by.elts : [by]).map(keyOf);
  const of = groupsBy(
    table,
    keys,
    `${table}.groupby(${[codeOf(by), ...keywords].join(", ")})`,
    keywords,
  );
  const callback = callbackOf(program, call?.args[0]);
  const [given] = Object.values((callback && program.callsOf(callback)?.arguments) ?? {});
  const isSeries = picked || columnAt(owner) || program.valueOf(owner)?.kind === "series";
  if (!isSeries && given?.kind === "series") refuse("The function is given each column in turn.");
  return [
    { of, column: isSeries ? column : keys[0], isWindow: false, isRaw },
    isSeries ? { column } : { table },
  ];
}

/** Of `agg(span=("a", function), …)`. */
function ofNamed(
  program: Program,
  draft: Draft,
  call: Call,
  grouper: Grouper,
  table: string,
): void {
  const fields = call.keywords.map(({ arg, value }) => {
    const [name, how] =
      is(value, "Tuple") && value.elts.length === 2 ? value.elts : refuse(NO_FORM);
    const [column, callback] = [`${table}[${codeOf(name)}]`, callbackOf(program, how)];
    const aggregations = new Aggregations(program, draft, call, grouper, false);
    const code = callback
      ? aggregations.ofCallback(callback, { column })
      : `${grouper.of(column)}.agg(${codeOf(how)})`;
    return aggregations.losesIndex ? refuse(BRANCHES) : `\t"${arg}": ${code},\n`;
  });
  draft.add(
    replaceExpression(call, `${draft.library("pandas.DataFrame")}({\n${fields.join("")}})`),
  );
}

function ofCallback(program: Program, draft: Draft, node: Expression): void {
  const { owner, name, call } = methodAt(node, /./)!;
  const [grouper, binding] = grouperOf(program, draft, owner, call);
  if (call.args.length === 0 && "table" in binding)
    return ofNamed(program, draft, call, grouper, binding.table);
  if (
    call.args.length !== 1 ||
    call.keywords.some(({ arg }) => !/^(?:include_groups|raw)$/.test(arg ?? ""))
  )
    refuse(`${name} is given several functions, or options.`);
  const isSpread = /transform|filter/.test(name);
  const aggregations = new Aggregations(program, draft, call, grouper, isSpread);
  const callback = callbackOf(program, call.args[0]);
  const builtin = /(?:^|\.)(sum|mean|min|max|median)$/.exec(codeOf(call.args[0]))?.[1];
  let code = callback
    ? aggregations.ofCallback(callback, binding)
    : `${grouper.of(grouper.column)}.${(grouper.isWindow && builtin) || refuse("The function is not one of the program's own.")}()`;
  if (aggregations.losesIndex) refuse(BRANCHES);
  if (name === "filter") code = `${"table" in binding ? binding.table : grouper.column}[${code}]`;
  else if ("table" in binding && !code.includes("DataFrame("))
    code = `${operand(code, ".")}.rename(None)`;
  draft.add(replaceExpression(call, code));
}

/** The aggregations around the uses of a loop's group, as code for all groups that can go before it. */
export function aggregationsOf(
  program: Program,
  draft: Draft,
  uses: Node[],
  grouper: Grouper,
  binding: Binding,
): { node: Expression; name: string; code: string }[] {
  const [loop] = enclosingLoops(uses[0] ?? refuse(NO_FORM)).slice(-1);
  const outermost = (use: Node): Node =>
    ancestors(use).findLast(
      (each) => statementOf(each) === statementOf(use) && reductionAt(each),
    ) ?? refuse("A group is used for more than aggregations.");
  const reductions = [...new Set(uses.map(outermost))] as Expression[];
  const isLocal = (name: Name): boolean =>
    !contains(uses, name) && variableOf(name.id, name).definitions.some((it) => contains(loop, it));
  if (
    !loop ||
    !uses.every((use) => contains(loop, use)) ||
    descendants(reductions, "Name").some(isLocal)
  )
    refuse("An aggregation uses values that the loop sets.");
  const aggregations = new Aggregations(program, draft, loop, grouper, false);
  const names = new Map(uses.map((use) => [bindingKey(use), binding]));
  return reductions.map((node) => {
    const { name, of } = reductionAt(node)!;
    const column = columnAt(of)?.column.replace(/\W/g, "_") ?? "of_group";
    return { node, name: `${name}_${column}`, code: aggregations.of(node, names) };
  });
}

/** The groups of a table by some of its columns. `keys` are their code, and `grouping` that of the whole. */
export function groupsBy(
  table: string,
  keys: string[],
  grouping: string,
  options: string[] = [],
): Grouper["of"] {
  return (code) => {
    const own = code.startsWith(table) && /^\[["'][^"']*["']\]$/.exec(code.slice(table.length));
    const by = keys.length > 1 ? `[${keys.join(", ")}]` : keys[0];
    return own
      ? grouping + own[0]
      : `${operand(code, ".")}.groupby(${[by, ...options].join(", ")})`;
  };
}

/** Of `for key, group in table.groupby(…)`, where each use of the group is inside an aggregation. */
function ofLoop(program: Program, draft: Draft, node: Expression): void {
  const head = node.parent;
  const [key, group] =
    is(head, "For", "comprehension") && is(head.target, "Tuple") ? head.target.elts : [];
  if (!is(head, "For", "comprehension") || !is(group, "Name")) refuse(NO_FORM);
  const [grouper, binding] = grouperOf(program, draft, node);
  const { owner, call } = groupingOf(node)!;
  const change = is(head, "For") && whyChanged(owner, head.body, program.knowledge);
  if (change) refuse(`The grouping ${change}.`);
  if (is(call.args[0], "List") && call.args[0].elts.length === 1) refuse(NO_FORM);
  const uses = is(head, "For") ? readersOf(group) : variableOf(group.id, group).uses;
  const sequences = new Map<string, string>();
  for (const { node: each, name, code } of aggregationsOf(program, draft, uses, grouper, binding)) {
    const define = (own: string): unknown => sequences.set(own, `${operand(code, ".")}.array`);
    draft.add(replaceExpression(each, draft.once(code, name, define)));
  }
  const keys = `${grouper.of(grouper.column)}.size().index`;
  draft.add(
    {
      ...(head.target.parens ?? head.target),
      text: [operand(key, ","), ...sequences.keys()].join(", "),
    },
    replaceExpression(
      node,
      `zip(\n${[keys, ...sequences.values()].map((each) => `\t${each},\n`).join("")})`,
    ),
  );
}

export function byAggregations(program: Program, nodes: Expression[]): Rewrite {
  const draft = new Draft(nodes[0]);
  for (const node of nodes) (groupingOf(node) ? ofLoop : ofCallback)(program, draft, node);
  return draft.rewrite("Use pandas' own aggregations");
}
