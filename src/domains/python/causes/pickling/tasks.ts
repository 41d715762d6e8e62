/** What goes with each task of a hand-out, and which of that is the same for all. */
import type { Program } from "../../program/program";
import { calledName, fullName } from "../../syntax/imports";
import {
  argumentOf,
  contains,
  descendants,
  dottedName,
  enclosingLoops,
  is,
} from "../../syntax/query";
import { repeatedPart } from "../../syntax/query";
import { valueOf, variableOf } from "../../syntax/scopes";
import type { Expression, Node } from "../../syntax/tree";
import { partialOf, type HandOut } from "../pools/hand-outs";

/** The values that make up one task, as they stand side by side in the source. */
export interface Row {
  /** The tuple that holds them, or a call whose last arguments they are. */
  holder: Expression;
  /** Each is a value, or with `isColumns` an iterable that has one for each task. */
  items: Expression[];
  isColumns: boolean;
  /** The function takes them as one tuple. */
  isPacked: boolean;
}

/** A list that is used for nothing else may change its form. */
function sourceOf(node: Expression): Expression {
  if (!is(node, "Name"))
    return calledName(node) === "list" && is(node, "Call") ? (node.args[0] ?? node) : node;
  const others = variableOf(node.id, node).uses.filter(
    (use) => use !== node && calledName(use.parent) !== "len",
  );
  const value = valueOf(node);
  if (!value || others.length > 1) return node;
  if (others.length === 0) return sourceOf(value);
  const call = others[0].parent?.parent;
  const isFilled = is(value, "List") && value.elts.length === 0 && is(call, "Call");
  return isFilled && dottedName(call.func) === `${node.id}.append` ? call : node;
}

export function rowOf({ call, method, maker }: HandOut): Row | null {
  const row = (
    holder: Expression,
    items: Expression[],
    isColumns: boolean,
    isPacked = false,
  ): Row | null =>
    items.some((item) => is(item, "Starred")) ? null : { holder, items, isColumns, isPacked };
  if (maker.family === "joblib") {
    const delayed = descendants(call.args.map(sourceOf), "Call").find(
      ({ func }) => calledName(func) === "joblib.delayed",
    );
    return delayed ? row(delayed, delayed.args, false) : null;
  }
  if (method === "submit")
    return call.keywords.length > 0 ? null : row(call, call.args.slice(1), false);
  if (method.startsWith("apply")) {
    const given = argumentOf(call, 1, "args");
    return is(given, "Tuple", "List") && !argumentOf(call, 2, "kwds")
      ? row(given, given.elts, false)
      : null;
  }
  if (maker.family === "executor" && call.args.length > 2)
    return row(call, call.args.slice(1), true);
  const tasks = call.args[1] && sourceOf(call.args[1]);
  const isPacked = !method.startsWith("starmap");
  if (is(tasks, "Call") && calledName(tasks) === "zip")
    return tasks.keywords.length > 0 ? null : row(tasks, tasks.args, true, isPacked);
  const isAppended = is(tasks, "Call") && dottedName(tasks.func)?.endsWith(".append");
  const each = is(tasks, "ListComp", "GeneratorExp")
    ? tasks.elt
    : isAppended
      ? tasks.args[0]
      : null;
  return is(each, "Tuple") ? row(each, each.elts, false, isPacked) : null;
}

/** Whether it may be large, for all that the run showed. */
function mayBeLarge(program: Program, node: Node): boolean {
  if (!dottedName(node) || fullName(node)) return false;
  const { kind = "other", length = Infinity } = program.valueOf(node) ?? {};
  return !["number", "function", "module"].includes(kind) && (kind !== "text" || length > 1000);
}

/** Of `repeat(x)` or `[x] * n`, or of a value that the loop over the tasks leaves alone. */
export function commonOf(
  program: Program,
  item: Expression,
  { isColumns }: Row,
): Expression | null {
  let value: Expression | undefined = item;
  if (isColumns && is(item, "Call") && calledName(item) === "itertools.repeat")
    value = item.args[0];
  else if (isColumns)
    value =
      is(item, "BinOp") && is(item.left, "List") && item.left.elts.length === 1
        ? item.left.elts[0]
        : undefined;
  if (!value || !mayBeLarge(program, value)) return null;
  const [root] = descendants(value, "Name");
  const loops = isColumns ? [] : enclosingLoops(item).slice(0, 1).flatMap(repeatedPart);
  return variableOf(root.id, root).definitions.some((each) => contains(loops, each)) ? null : value;
}

/** What the function itself carries: the arguments of a `partial`, or a method's object. */
export function carriedBy(program: Program, { task }: HandOut): Expression[] {
  const partial = partialOf(task);
  const func = partial?.args[0] ?? task;
  const bound = partial
    ? [...partial.args.slice(1), ...partial.keywords.map(({ value }) => value)]
    : [];
  const owner = is(func, "Attribute")
    ? [func.value]
    : func && program.valueOf(func)?.kind === "other" && !partial
      ? [func]
      : [];
  return [...owner, ...bound].filter((each) => mayBeLarge(program, each));
}

export function sharedBy(program: Program, handOut: HandOut): Expression[] {
  const row = rowOf(handOut);
  const common = row?.items.flatMap((item) => commonOf(program, item, row) ?? []) ?? [];
  return [...carriedBy(program, handOut), ...common];
}
