/** Sends tiny tasks many at a time. */
import { roundToDigits } from "../../../../report/format";
import type { Rewrite } from "../../rewrite";
import { withKeywords } from "../../syntax/arguments";
import { codeOf, type Edit } from "../../syntax/edit";
import { calledName } from "../../syntax/imports";
import { argumentOf, dottedName, is, statementOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { spell } from "../../syntax/spell";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, NodeOf } from "../../syntax/tree";
import { refuse, rewriteOf } from "../draft";
import type { HandOut } from "../pools/hand-outs";
import { rowOf } from "./tasks";

/** Enough for the workers to finish together. */
const BATCHES_A_WORKER = 8;
const LARGEST_BATCH = 1000;

/** The edits by which a list of futures can be a list of results, if it is only asked for those. */
function asResults(futures: NodeOf<"ListComp">): Edit[] | null {
  const { parent } = futures;
  const [target] = is(parent, "Assign") ? parent.targets : [];
  if (!is(target, "Name")) return null;
  const edits = variableOf(target.id, target).uses.map((use): Edit[] | null => {
    if (calledName(use.parent) === "len") return [];
    // The order of submission is one of those in which they may complete.
    const isUnordered = calledName(use.parent)?.endsWith(".as_completed");
    const loop = isUnordered ? use.parent!.parent : use.parent;
    if (!is(loop, "For", "comprehension") || !is(loop.target, "Name")) return null;
    const { id } = loop.target;
    const calls = variableOf(id, loop.target).uses.map((each) => each.parent?.parent);
    const asks = calls.filter(
      (call): call is NodeOf<"Call"> =>
        is(call, "Call") && [`${id}.result`, `${id}.get`].includes(dottedName(call.func) ?? ""),
    );
    if (asks.length < calls.length) return null;
    const ordered = isUnordered ? [replaceExpression(use.parent as Expression, target.id)] : [];
    return [...ordered, ...asks.map((call) => replaceExpression(call, id))];
  });
  return edits.every((each) => each !== null) ? edits.flat() : null;
}

/** `[pool.submit(f, x) for x in xs]` as one call of `map`. */
function asMap(handOut: HandOut, size: number): Edit[] | null {
  const { call, task, method } = handOut;
  const [list, row] = [call.parent, rowOf(handOut)];
  if (
    !is(list, "ListComp") ||
    !row ||
    !is(task, "Name", "Attribute") ||
    !is(call.func, "Attribute")
  )
    return null;
  const results = method === "apply" ? [] : asResults(list);
  const isPlain =
    call.keywords.every(({ arg }) => arg === "args") &&
    call.args.length + call.keywords.length <= 2;
  if (!results || row.items.length === 0 || (method !== "submit" && !isPlain)) return null;
  const [pool, func] = [codeOf(call.func.value), codeOf(task)];
  const loops = list.generators.map((each) => codeOf(each)).join(" ");
  const items = row.items.map((item) => codeOf(item));
  const rows = `[(${items.join(", ")}) ${loops}]`;
  const column = `[${items[0]} ${loops}]`;
  const given = items.length === 1 ? column : method === "submit" ? `*zip(*${rows})` : rows;
  const mapper = items.length > 1 && method !== "submit" ? "starmap" : "map";
  const mapped = `${pool}.${mapper}(${func}, ${given}, chunksize=${size})`;
  const listed = spell("list", statementOf(call)).text;
  return [
    replaceExpression(list, method === "submit" ? `${listed}(${mapped})` : mapped),
    ...results,
  ];
}

export function inBatches(handOut: HandOut, tasks: number, workers: number): Rewrite {
  const { call, method, maker } = handOut;
  const share = tasks / (BATCHES_A_WORKER * Math.max(1, workers));
  const size = Math.max(2, Math.min(LARGEST_BATCH, Math.round(roundToDigits(share, 1))));
  const given = argumentOf(call, maker.family === "pool" ? 2 : null, "chunksize");
  const edits = !method.includes("map")
    ? method && asMap(handOut, size)
    : given
      ? [replaceExpression(given, String(size))]
      : withKeywords(call, { chunksize: String(size) });
  if (!edits)
    refuse("The tasks are not handed out by `map`, nor by a list of calls that could become one.");
  return rewriteOf("Send the tasks in batches", { at: call, edits });
}
