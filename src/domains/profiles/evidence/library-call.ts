/** The call into a library that takes the most time, whatever the library. */
import { collapseLibraries } from "../../../analysis/call-graph";
import { allRows, functionTotals } from "../../../analysis/call-tree";
import { maxBy } from "../../../analysis/lists";
import type { Evidence } from "../answer";
import { isImport, isWaiting, selfOf, type Functions, type Row } from "./functions";

const SEARCH = /'(index|count|remove)' of '(list|tuple)'/;
export const JOIN = /^(append|concat|concatenate|[vhd]stack|insert)$|numpy\S*\.concatenate/;

interface Call {
  row: Row;
  time: number;
}

/** What a library spends in calling the user's code back is not the library's. */
function callsByStacks({ rows, profile }: Functions): Call[] {
  const libraries = new Map(rows.filter(({ library }) => library).map((row) => [row.frame, row]));
  if (libraries.size === 0) return [];
  const collapsed = collapseLibraries(profile.tree, (frame) => libraries.has(frame));
  return functionTotals(allRows(collapsed)).flatMap(({ frame, self }) => {
    const row = libraries.get(frame);
    return row ? [{ row, time: self }] : [];
  });
}

/** Without stacks: the outermost library function between the user's and the busiest one. */
function callsByTimes(functions: Functions): Call[] {
  const libraries = functions.rows.filter(({ library }) => library);
  const busiest = maxBy(libraries, selfOf);
  const owner = busiest && functions.ownerOf(busiest);
  if (!owner) return [];
  return libraries
    .filter(({ total }) => total >= busiest.self && total <= owner.total - owner.self + 0.001)
    .filter((row) => row === busiest || (row.source !== "" && !/^[_<]/.test(row.name)))
    .map((row) => ({ row, time: row.total }));
}

export function findLibraryCall(functions: Functions, isPython: boolean): Evidence["libraryCall"] {
  const calls = (functions.hasEdges ? callsByStacks : callsByTimes)(functions).filter(
    ({ row }) => !isWaiting(row) && !isImport(row),
  );
  const most = maxBy(calls, ({ time }) => time);
  if (!most || most.time === 0 || most.time < 0.35 * functions.working) return undefined;
  const { row, time } = most;
  const pattern = functions.patternOf(row, time);
  const does = !isPython
    ? undefined
    : SEARCH.test(row.name)
      ? "search"
      : JOIN.test(row.name)
        ? "join"
        : undefined;
  return pattern.owner && { ...pattern, ...(does && { does }) };
}
