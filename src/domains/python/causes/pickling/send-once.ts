/** Gives each worker the large values once. The user's function stays as it is, behind a small one. */
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { topStatementOf, withKeywords } from "../../syntax/arguments";
import { codeOf, insertBefore, type Edit } from "../../syntax/edit";
import { effectsOf, whyChanged } from "../../syntax/effects";
import { argumentOf, blockOf, contains, descendants, dottedName } from "../../syntax/query";
import { enclosingFunction, is, moduleOf, statementOf } from "../../syntax/query";
import { freshName, reachingDefinitions, variableOf } from "../../syntax/scopes";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { refuse, rewriteOf } from "../draft";
import { partialOf, workOf, type HandOut } from "../pools/hand-outs";
import { carriedBy, commonOf, rowOf, type Row } from "./tasks";

const tupleOf = (items: readonly string[]): string =>
  `(${items.join(", ")}${items.length === 1 ? "," : ""})`;

/** What runs from the making of the pool to the end of the hand-out, but for the hand-out itself. */
function between({ maker, call }: HandOut): Node[] {
  const first = statementOf(maker.call);
  const around = (statements: readonly Node[]): Node[] =>
    statements.flatMap((each) => {
      if (!contains(each, call)) return each.to <= call.from ? [each] : [];
      if (each === statementOf(call)) return [];
      const inner = each.children.filter((child) => child !== maker.call.parent);
      const isLoop = is(each, "For", "While");
      return isLoop ? inner.filter((child) => !contains(child, call)) : around(inner);
    });
  const block = blockOf(first);
  return around(block.slice(block.indexOf(first) + Number(!is(first, "With"))));
}

function obstacleTo(program: Program, handOut: HandOut, shared: Expression[]): string | null {
  const { maker, call, task } = handOut;
  if (maker.family !== "pool" && maker.family !== "executor")
    return "These workers take no initializer.";
  if (
    moduleOf(call) !== moduleOf(maker.call) ||
    enclosingFunction(call) !== enclosingFunction(maker.call)
  )
    return "The pool is made in another function, where the data is not at hand.";
  if (argumentOf(maker.call, maker.family === "pool" ? 1 : 2, "initializer"))
    return "The pool has an initializer already.";
  if (shared.length === 0) return "No variable was found that goes with every task.";
  for (const name of descendants(shared, "Name")) {
    const isLater = reachingDefinitions(name.id, name).some(
      (each) =>
        each.from > maker.call.from &&
        !is(each, "FunctionDef", "ClassDef") &&
        enclosingFunction(each) === enclosingFunction(call),
    );
    if (isLater || whyChanged(name, between(handOut), program.knowledge))
      return `\`${name.id}\` may change after the pool is made.`;
  }
  const work = workOf(program, task);
  if (!work) return "The workers' function was not found.";
  const { mutates, mayDoAnything } = effectsOf(work, program.knowledge);
  return mutates.size > 0 || mayDoAnything
    ? `\`${work.name}\` may change what it is given, and each task now has a copy of its own.`
    : null;
}

/** Takes the common values out of each task. */
function without({ holder, items, isPacked }: Row, kept: Expression[]): Edit {
  const codes = kept.map((item) => codeOf(item));
  if (is(holder, "Tuple", "List"))
    return replaceExpression(holder, isPacked && kept.length === 1 ? codes[0] : tupleOf(codes));
  if (isPacked && kept.length === 1) return replaceExpression(holder, codes[0]);
  const [first, last] = [items[0], items.at(-1)!].map((item) => item.parens ?? item);
  return { from: first.from, to: last.to, text: codes.join(", ") };
}

export function sendOnce(program: Program, handOut: HandOut): Rewrite {
  const { call, task, maker } = handOut;
  const row = rowOf(handOut);
  const common = row?.items.map((item) => commonOf(program, item, row)) ?? [];
  const kept = row?.items.filter((_, at) => !common[at]) ?? [];
  const thins = row !== null && kept.length > 0 && kept.length < common.length;
  const values = thins ? common.filter((each) => each !== null) : [];
  if (!task) refuse("The workers' function was not found.");
  const [root] = descendants(task, "Name");
  const isGlobal =
    dottedName(task) !== null &&
    variableOf(root.id, root).definitions.every(
      (each) => is(each, "FunctionDef", "alias") && enclosingFunction(each) === null,
    );
  const isCarrier = carriedBy(program, handOut).length > 0;
  // A `partial` that is made after the pool can be made before it too.
  const partial = partialOf(task);
  const carrier = partial && partial.from > maker.call.from ? partial : task;
  const shared = [...(isCarrier || (thins && !isGlobal) ? [carrier] : []), ...values];
  const obstacle = obstacleTo(program, handOut, shared);
  if (obstacle) refuse(obstacle);

  const taken: string[] = [];
  const fresh = (wanted: string): string => taken[taken.push(freshName(call, wanted, taken)) - 1];
  const lastName = (node: Expression): string =>
    node === carrier ? "function" : dottedName(node)!.split(".").at(-1)!;
  const globals = new Map(
    shared.map((node) => [node, fresh(`worker_${lastName(node).replace(/^_+/, "")}`)]),
  );
  const [start, run] = [
    fresh("start_worker"),
    fresh(`run_${workOf(program, task)!.name.replaceAll(/^_+|_+$/g, "")}`),
  ];
  const func = globals.get(carrier) ?? codeOf(task);

  let head = "*args, **kwargs";
  let body = `return ${func}(*args, **kwargs)`;
  if (thins) {
    const reserved = [...taken, isGlobal ? root.id : ""];
    const names = kept.map((item, at) => {
      const isUsable = is(item, "Name") && !row.isColumns && !reserved.includes(item.id);
      return reserved[
        reserved.push(isUsable ? item.id : `item${kept.length > 1 ? `_${at + 1}` : ""}`) - 1
      ];
    });
    const given = row.items.map((item, at) =>
      common[at] ? globals.get(common[at])! : names[kept.indexOf(item)],
    );
    const unpacks = row.isPacked && kept.length > 1;
    head = unpacks ? fresh("task") : names.join(", ");
    body = `${unpacks ? `${names.join(", ")} = ${head}\n\t` : ""}return ${func}(${row.isPacked ? tupleOf(given) : given.join(", ")})`;
  }
  const names = [...globals.values()].join(", ");
  const helpers = `def ${start}(*values):\n\tglobal ${names}\n\t${shared.length > 1 ? names : `(${names},)`} = values\n\n\ndef ${run}(${head}):\n\t${body}\n\n`;
  const edits = [
    insertBefore(topStatementOf(call), helpers),
    withKeywords(maker.call, {
      initializer: start,
      initargs: tupleOf(shared.map((node) => codeOf(node))),
    }),
    replaceExpression(task, run),
    thins ? without(row, kept) : [],
  ];
  return rewriteOf("Send the large data to each worker once", { at: call, edits });
}
