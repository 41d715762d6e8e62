/** Rewrites for work that is done group by group. */
import { indexesOf, stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { codeOf, insertBefore } from "../../syntax/edit";
import { whyChanged, whyVaries } from "../../syntax/effects";
import { inlined, readersOf, removeInlined } from "../../syntax/inline";
import { ancestors, argumentOf, contains, descendants, is } from "../../syntax/query";
import { repeatedPart, same, statementOf } from "../../syntax/query";
import { valueOf, variableOf } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Call, Expression, Node } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { loopsToLeave } from "../sites";
import { Aggregations, reductionAt, type Grouper } from "./aggregations";
import type { Binding } from "./columns";
import { callbackOf, columnAt, conditionsOf, groupingOf, methodAt } from "./tables";

const NO_FORM = "The groups are made in a way that has no known form for whole columns.";

function grouperOf(program: Program, node: Expression, call?: Call): [Grouper, Binding] {
  const { owner, name, selected, call: grouping } = groupingOf(node) ?? refuse(NO_FORM);
  const isStale = valueOf(node) && !inlined(node, program.knowledge);
  if (descendants(owner, "Call").length > 0 || name === "resample" || isStale) refuse(NO_FORM);
  const [table, picked] = [operand(owner, "."), columnAt(selected ?? null)];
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
  const of = (code: string): string => {
    const own = code.startsWith(table) && /^\[["'][^"']*["']\]$/.exec(code.slice(table.length));
    if (own) return `${codeOf(grouping)}${own[0]}`;
    return `${operand(code, ".")}.groupby(${[is(by, "List") ? `[${keys.join(", ")}]` : keys[0], ...keywords].join(", ")})`;
  };
  const isSeries = picked || columnAt(owner) || program.valueOf(owner)?.kind === "series";
  return [
    { of, column: isSeries ? column : keys[0], isWindow: false, isRaw },
    isSeries ? { column } : { table },
  ];
}

function ofCallback(program: Program, draft: Draft, node: Expression): void {
  const { owner, name, call } = methodAt(node, /./)!;
  const [grouper, binding] = grouperOf(program, owner, call);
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
  if (aggregations.losesIndex) refuse("The function branches.");
  if (name === "filter") code = `${"table" in binding ? binding.table : grouper.column}[${code}]`;
  else if ("table" in binding && !code.includes("DataFrame("))
    code = `${operand(code, ".")}.rename(None)`;
  draft.add(replaceExpression(call, code));
}

/** Of `for key, group in table.groupby(…)`, where each use of the group is inside an aggregation. */
function ofLoop(program: Program, draft: Draft, node: Expression): void {
  const head = node.parent;
  const [key, group] =
    is(head, "For", "comprehension") && is(head.target, "Tuple") ? head.target.elts : [];
  if (!is(head, "For", "comprehension") || !is(group, "Name")) refuse(NO_FORM);
  const [grouper, binding] = grouperOf(program, node);
  const { owner, call } = groupingOf(node)!;
  const change = is(head, "For") && whyChanged(owner, head.body, program.knowledge);
  if (change) refuse(`The grouping ${change}.`);
  if (is(call.args[0], "List") && call.args[0].elts.length === 1) refuse(NO_FORM);
  const uses = is(head, "For") ? readersOf(group) : variableOf(group.id, group).uses;
  const outermost = (use: Node): Node =>
    ancestors(use).findLast(
      (each) => statementOf(each) === statementOf(use) && reductionAt(each),
    ) ?? refuse(`\`${group.id}\` is used for more than aggregations.`);
  const reductions = [...new Set(uses.map(outermost))] as Expression[];
  const scope = is(head, "For") ? head : head.parent!;
  const isLocal = descendants(reductions, "Name").some(
    (name) =>
      name.id !== group.id &&
      variableOf(name.id, name).definitions.some((it) => contains(scope, it)),
  );
  if (isLocal || !contains(scope, reductions.at(-1) ?? scope))
    refuse("An aggregation uses values that the loop sets.");
  const aggregations = new Aggregations(program, draft, head, grouper, false);
  const sequences = new Map<string, string>();
  for (const each of reductions) {
    const code = `${operand(aggregations.of(each, new Map([[group.id, binding]])), ".")}.array`;
    const { name, of } = reductionAt(each)!;
    const wanted = `${name}_${columnAt(of)?.column.replace(/\W/g, "_") ?? group.id}`;
    draft.add(
      replaceExpression(
        each,
        draft.once(code, wanted, (own) => sequences.set(own, code)),
      ),
    );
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

/** Looks up the rows of each key, which one pass has found, in place of comparing every row with it. */
export function byPositions(program: Program, nodes: Expression[]): Rewrite {
  const draft = new Draft(nodes.reduce((a, b) => (b.from < a.from ? b : a)));
  const masks: Expression[] = [];
  for (const node of nodes.filter((each) => is(each, "Subscript"))) {
    const table =
      is(node.value, "Attribute") && node.value.attr === "loc" ? node.value.value : node.value;
    const [mask, columns] = indexesOf(node);
    const conditions = conditionsOf(program, node);
    const picked = conditions.map(({ left }) => columnAt(left));
    const isFresh = !is(mask, "Name") || inlined(mask, program.knowledge);
    if (node.ctx !== "load") refuse("The loop writes into the rows that it picks.");
    if (
      !isFresh ||
      !picked.every(
        (each) =>
          each && (same(each.owner, table) || same(each.owner, columnAt(table)?.owner ?? table)),
      )
    )
      refuse("The rows are not picked by the table's own columns.");
    const { owner } = picked[0]!;
    const loop = loopsToLeave(
      node,
      (each) => !whyVaries(owner, each, program.knowledge) && contains(repeatedPart(each), node),
    ).at(-1);
    if (!loop) refuse("The table may change between trips, or the loop is in another function.");
    const joined = (parts: string[], brackets: string): string =>
      parts.length === 1 ? parts[0] : brackets[0] + parts.join(", ") + brackets[1];
    const code = `${operand(owner, ".")}.groupby(${joined(
      picked.map((each) => JSON.stringify(each!.column)),
      "[]",
    )}).indices`;
    const positions = draft.once(`${loop.from}${code}`, "positions", (own) =>
      draft.add(insertBefore(statementOf(loop), `${own} = ${code}`)),
    );
    const key = joined(
      conditions.map(({ comparators }) => codeOf(comparators[0])),
      "()",
    );
    draft.add(
      replaceExpression(
        node,
        `${operand(table, ".")}${columns ? `[${codeOf(columns)}]` : ""}.iloc[${positions}.get(${key}, [])]`,
      ),
    );
    if (is(mask, "Name")) masks.push(mask);
  }
  return draft.add(removeInlined(masks)).rewrite("Find each key's rows in one pass");
}
