/** Rewrites for a loop that picks each key's rows by comparing all rows with it. */
import { indexesOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { codeOf, insertBefore, removeStatements } from "../../syntax/edit";
import { whyVaries } from "../../syntax/effects";
import { calledName } from "../../syntax/imports";
import { inlined, readersOf, removeInlined, targetOf } from "../../syntax/inline";
import { is, same, statementOf } from "../../syntax/query";
import { reachingDefinitions, valueOf } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression, NodeOf, Statement } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { loopsToLeave } from "../sites";
import { aggregationsOf, groupsBy } from "./groups";
import { columnAt, conditionsOf, methodAt } from "./tables";

interface Filter {
  node: Expression;
  mask: Expression;
  /** The code of the whole table, of what is picked from, and of the table's `groupby`. */
  table: string;
  source: string;
  grouping: string;
  conditions: NodeOf<"Compare">[];
  /** The outermost loop in which the table stays the same. */
  before: Statement;
}

const joined = (parts: string[], [open, close]: string): string =>
  parts.length === 1 ? parts[0] : open + parts.join(", ") + close;

function filterAt(program: Program, node: Expression): Filter {
  if (!is(node, "Subscript") || node.ctx !== "load")
    refuse("The loop writes into the rows that it picks.");
  const source =
    is(node.value, "Attribute") && node.value.attr === "loc" ? node.value.value : node.value;
  const [mask, columns] = indexesOf(node);
  const conditions = conditionsOf(program, node);
  const owner =
    program.valueOf(source)?.kind === "frame" ? source : (columnAt(source)?.owner ?? source);
  const keys = conditions.map(({ left }) => {
    const picked = columnAt(left);
    const isFresh = !is(mask, "Name") || inlined(mask, program.knowledge);
    if (!isFresh || !picked || !same(picked.owner, owner))
      refuse("The rows are not picked by the table's own columns.");
    return JSON.stringify(picked.column);
  });
  const loop = loopsToLeave(node, (each) => !whyVaries(owner, each, program.knowledge)).at(-1);
  if (!loop) refuse("The table may change between trips, or the loop is in another function.");
  const table = operand(owner, ".");
  return {
    node,
    mask,
    table,
    conditions,
    source: operand(source, ".") + (columns ? `[${codeOf(columns)}]` : ""),
    grouping: `${table}.groupby(${joined(keys, "[]")})`,
    before: statementOf(loop),
  };
}

const keyOf = ({ conditions }: Filter): string =>
  joined(
    conditions.map(({ comparators }) => codeOf(comparators[0])),
    "()",
  );

const masksOf = (filters: Filter[]): Expression[] =>
  filters.map(({ mask }) => mask).filter((each) => is(each, "Name"));

/** Whether the keys are taken from the column itself, so that each has a group. */
function hasAllKeys({
  conditions: [
    {
      left,
      comparators: [key],
    },
    other,
  ],
}: Filter): boolean {
  const isColumn = (given: Expression): boolean => {
    const node = valueOf(given) ?? given;
    const wraps =
      is(node, "Call") &&
      /^(?:sorted|set|list|(?:numpy|pandas)\.unique)$/.test(calledName(node) ?? "");
    const inner = wraps
      ? node.args[0]
      : methodAt(node, /^(?:unique|tolist|drop_duplicates)$/)?.owner;
    const [a, b] = [columnAt(node), columnAt(left)!];
    return inner ? isColumn(inner) : a?.column === b.column && same(a.owner, b.owner);
  };
  const [definition, another] = is(key, "Name") ? reachingDefinitions(key.id, key) : [];
  const head = definition?.parent;
  return !other && !another && is(head, "For", "comprehension") && isColumn(head.iter);
}

export function byGroupTotals(program: Program, nodes: Expression[]): Rewrite | null {
  const filters = nodes.map((node) => filterAt(program, node));
  if (!filters.every(hasAllKeys)) return null;
  const draft = new Draft(filters[0].before);
  for (const filter of filters) {
    const { node, table, source, grouping, conditions, before } = filter;
    const holder = targetOf(node.parent);
    const column = codeOf(conditions[0].left);
    const grouper = {
      of: groupsBy(table, [column], grouping),
      column,
      isWindow: false,
      isRaw: false,
    };
    const binding = source === table ? { table } : { column: source };
    for (const each of aggregationsOf(
      program,
      draft,
      holder ? readersOf(holder) : [node],
      grouper,
      binding,
    )) {
      const name = draft.once(each.code, each.name, (own) =>
        draft.add(
          insertBefore(
            before,
            `${own} = ${each.code}\n${own} = dict(zip(${own}.index, ${own}.array))`,
          ),
        ),
      );
      draft.add(replaceExpression(each.node, `${name}[${keyOf(filter)}]`));
    }
    if (holder) draft.add(removeStatements(statementOf(holder)));
  }
  return draft
    .add(removeInlined(masksOf(filters)))
    .rewrite("Aggregate all the groups before the loop");
}

export function byPositions(program: Program, nodes: Expression[]): Rewrite {
  const filters = nodes.map((node) => filterAt(program, node));
  const draft = new Draft(filters[0].before);
  for (const filter of filters) {
    const { node, source, grouping, before } = filter;
    const positions = draft.once(`${before.from}${grouping}`, "positions", (own) =>
      draft.add(insertBefore(before, `${own} = ${grouping}.indices`)),
    );
    draft.add(replaceExpression(node, `${source}.iloc[${positions}.get(${keyOf(filter)}, [])]`));
  }
  return draft.add(removeInlined(masksOf(filters))).rewrite("Find each key's rows in one pass");
}
