/** Sends tiny tasks many at a time. */
import { roundToDigits } from "../../../../report/format";
import type { Rewrite } from "../../rewrite";
import { withKeywords } from "../../syntax/arguments";
import { codeOf, replaceStatements, type Edit } from "../../syntax/edit";
import { calledName } from "../../syntax/imports";
import { argumentOf, descendants, dottedName, is, statementOf } from "../../syntax/query";
import { isReadAfter, valueOf, variableOf } from "../../syntax/scopes";
import { spell } from "../../syntax/spell";
import { replaceExpression } from "../../syntax/substitute";
import type { Call, Expression, Node, NodeOf } from "../../syntax/tree";
import { refuse, rewriteOf } from "../draft";
import type { HandOut } from "../pools/hand-outs";
import { rowOf } from "./tasks";

/** Enough for the workers to finish together. */
const BATCHES_A_WORKER = 8;
const LARGEST_BATCH = 1000;

/** The edits by which a list of futures can be a list of results, if it is only asked for those. */
function asResults(target: Node | undefined): Edit[] | null {
  if (!is(target, "Name")) return null;
  const edits = variableOf(target.id, target).uses.map((use): Edit[] | null => {
    if (use === target || calledName(use.parent) === "len") return [];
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

/** A list with one future for each trip of a loop. */
interface Futures {
  holder: Node | undefined;
  /** As in "for x in xs". */
  loops: string;
  /** The edits that fill it from other code. */
  filledBy: (code: string) => Edit[];
}

function futuresOf({ parent }: Call): Futures | null {
  if (is(parent, "ListComp"))
    return {
      holder: is(parent.parent, "Assign") ? parent.parent.targets[0] : undefined,
      loops: parent.generators.map((each) => codeOf(each)).join(" "),
      filledBy: (code) => [replaceExpression(parent, code)],
    };
  const loop = parent?.parent?.parent;
  if (!is(parent, "Call") || !is(parent.func, "Attribute") || parent.func.attr !== "append")
    return null;
  if (!is(loop, "For") || loop.body.length + loop.orelse.length > 1) return null;
  if (descendants(loop.target, "Name").some(({ id }) => isReadAfter(id, loop))) return null;
  const holder = parent.func.value;
  const first = valueOf(holder);
  if (!is(first, "List") || first.elts.length > 0) return null;
  return {
    holder,
    loops: `for ${codeOf(loop.target)} in ${codeOf(loop.iter)}`,
    filledBy: (code) => replaceStatements(loop, `${codeOf(holder)} += ${code}`),
  };
}

/** `[pool.submit(f, x) for x in xs]` as one call of `map`. */
function asMap(handOut: HandOut, size: number): Edit[] | null {
  const { call, task, method } = handOut;
  const [futures, row] = [futuresOf(call), rowOf(handOut)];
  if (!futures || !row || !is(task, "Name", "Attribute") || !is(call.func, "Attribute"))
    return null;
  const { holder, loops, filledBy } = futures;
  const results = method === "apply" ? [] : asResults(holder);
  const isPlain =
    call.keywords.every(({ arg }) => arg === "args") &&
    call.args.length + call.keywords.length <= 2;
  if (!results || row.items.length === 0 || (method !== "submit" && !isPlain)) return null;
  const [pool, func] = [codeOf(call.func.value), codeOf(task)];
  const items = row.items.map((item) => codeOf(item));
  const rows = `[(${items.join(", ")}) ${loops}]`;
  const column = `[${items[0]} ${loops}]`;
  const given = items.length === 1 ? column : method === "submit" ? `*zip(*${rows})` : rows;
  const mapper = items.length > 1 && method !== "submit" ? "starmap" : "map";
  const mapped = `${pool}.${mapper}(${func}, ${given}, chunksize=${size})`;
  const listed = spell("list", statementOf(call)).text;
  return [...filledBy(method === "submit" ? `${listed}(${mapped})` : mapped), ...results];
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
