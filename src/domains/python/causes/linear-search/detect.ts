import { sum } from "../../../../analysis/statistics";
import { nameOf } from "../../program/changes";
import type { Program } from "../../program/program";
import type { Value } from "../../recording";
import {
  ancestors,
  descendants,
  enclosingFunction,
  enclosingLoops,
  is,
  isStatement,
  statementOf,
} from "../../syntax/query";
import type { Node } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { byHome, timesRun } from "../sites";
import { haystackOf, sizeOf } from "./haystack";
import { rewrite } from "./rewrite";
import { linearSearch } from "./rule";
import { regionOf, searchesAt, type Search } from "./search";

const LEAST_LENGTH = 100;
/** An index costs some searches to build, and some tens where NumPy does the searching. */
const LEAST_SEARCHES = { list: 30, array: 200 };
/** A generous bound on comparing one item. Time beyond it is spent on the rest of the line. */
const MOST_SECONDS_AN_ITEM = { list: 1e-6, array: 1e-7 };

interface Costed extends Search {
  searched: Value;
  runs: { trips: number; estimated: boolean };
  seconds: number;
}

/** A scan in a comprehension shares its line's trips with its items. */
function runsOf(program: Program, { by, node }: Search, length: number): Costed["runs"] {
  const { runs, estimated } = program.tripsOf(statementOf(node));
  const all = timesRun(program, node);
  if (by !== "scan") return all;
  const isNested =
    is(node, "comprehension") && enclosingLoops(node.iter).some((loop) => !isStatement(loop));
  return isNested
    ? { trips: Math.max(runs, all.trips / length), estimated: true }
    : { trips: runs, estimated };
}

function costed(program: Program, search: Search): Costed[] {
  const searched = haystackOf(program, search);
  const length = sizeOf(searched);
  const isRepeated =
    enclosingLoops(search.node).length > 0 ||
    enclosingFunction(search.node) ||
    ancestors(search.node).some((each) => is(each, "Lambda"));
  if (!searched || length < LEAST_LENGTH || !isRepeated) return [];
  const kind =
    searched.shape && search.by !== "scan" && searched.dtype !== "object" ? "array" : "list";
  const runs = runsOf(program, search, length);
  if (runs.trips < LEAST_SEARCHES[kind]) return [];
  // What is new in every trip would need a new index in every trip.
  const seen = program.observed(search.haystack);
  const isRemade =
    seen && seen.compared > 2 && seen.unchanged === 0 && sizeOf(seen.first) === sizeOf(seen.last);
  if (isRemade && (kind === "array" || search.by === "scan")) return [];
  const isOwnEquality = searched.items?.some(
    (type) => type.startsWith("__main__") || !/^(?:numpy\.)?\w+$/.test(type),
  );
  const seconds = program.secondsIn(regionOf(search), isOwnEquality ? "total" : "self");
  return [
    {
      ...search,
      searched,
      runs,
      seconds: Math.min(seconds, runs.trips * length * MOST_SECONDS_AN_ITEM[kind]),
    },
  ];
}

export function detectLinearSearch(program: Program): Found[] {
  const nodes = new Set<Node>(
    program.hot.flatMap(({ statement }) => [
      ...(is(statement.parent, "For") ? [statement.parent] : []),
      statement,
      ...descendants(statement.children.filter((child) => !isStatement(child))),
    ]),
  );
  const all = [...nodes].flatMap(searchesAt).flatMap((search) => costed(program, search));
  return byHome(all, ({ node }) => node).map((searches) => {
    const [worst] = searches.toSorted((a, b) => b.seconds - a.seconds);
    const region = searches.flatMap(regionOf);
    const { first, last } = program.observed(worst.haystack) ?? {};
    return found(linearSearch, {
      at: worst.node,
      region,
      seconds: Math.min(program.secondsIn(region), sum(searches.map(({ seconds }) => seconds))),
      facts: {
        name: nameOf(worst.haystack) ?? undefined,
        by: worst.by,
        runs: worst.runs,
        searched: last && worst.searched,
        grows: sizeOf(last) > 2 * sizeOf(first),
      },
      supersedes: ["python-loop", "repeated-work", "tiny-calls", "single-threaded"],
      rewrites: () => rewrite(program, searches),
    });
  });
}
