/**
 * Work handed over in pieces so small that the handing over is what costs. A call's own length says
 * little, since one to pandas or SciPy can spend a millisecond on checks. What tells is that nothing
 * inside it is long.
 */
import { maxBy } from "../../../analysis/lists";
import { sum } from "../../../analysis/statistics";
import type { Evidence } from "../answer";
import {
  isImport,
  LEAST_SHARE,
  outerCalls,
  sumOfCalls,
  sumOfSelf,
  totalOf,
  type Functions,
  type Row,
} from "./functions";

type Found = Evidence["tinyCalls"];

/** The fewest calls that make a pattern. */
const MANY = { pandas: 270, scipy: 440, array: 4400, python: 87_000 };
/** The longest that a function's own part of a call may take, to be overhead and not work. */
const STEP_SECONDS = { builtIn: 1e-5, python: 3e-5 };

function kindOf({ library, source }: Row): keyof typeof MANY | null {
  if (library === "pandas" || library === "scipy") return library;
  if (library === "numpy" || library === "torch" || library === "jax") return "array";
  return !library || source === "" ? "python" : null;
}

/** Called very often, and over in microseconds with all that it calls. */
export function isTiny(row: Row): boolean {
  const calls = outerCalls(row);
  return calls >= MANY[kindOf(row) ?? "python"] && row.total < STEP_SECONDS.builtIn * calls;
}

/** Whether the built-ins among these mostly handle text, which neither arrays nor Numba speed up. */
export function handlesText(rows: readonly Row[]): boolean {
  const builtIns = rows.filter((row) => row.source === "" && isTiny(row));
  const textual = builtIns.filter(({ name }) =>
    / of '(str|bytes|re\.|_sre|_io\.|_csv|dict|set|collections)/.test(name),
  );
  return sumOfCalls(textual) > 0.25 * sumOfCalls(builtIns);
}

/** The time under `calls` of functions that often do long work themselves. The rest is overhead. */
function workUnder(functions: Functions, calls: readonly Row[], loop?: Row): number {
  const under = new Set(functions.hasEdges ? calls : functions.rows);
  for (const row of under) {
    if (!isImport(row)) for (const callee of functions.callees(row)) under.add(callee.row);
  }
  const isWork = (row: Row): boolean =>
    outerCalls(row) >= MANY.pandas / 2 &&
    row.self > (row.calls ?? 0) * STEP_SECONDS[row.source === "" ? "builtIn" : "python"];
  const workers = [...under].filter((row) => row !== loop && !isImport(row) && isWork(row));
  return sumOfSelf(workers);
}

const inPandas = (functions: Functions, file: RegExp, name: RegExp): Row[] =>
  functions.find(file, name).filter(({ library }) => library === "pandas");

/** A library's own loop over rows, groups or elements, which calls back or yields for each. */
function findLibraryLoop(functions: Functions): Found {
  const walk = functions.largest(
    [
      ...inPandas(functions, /frame\.py$/, /^iterrows$/),
      ...inPandas(functions, /(apply|ops)\.py$/, /^apply_(series_generator|groupwise)$/),
      ...inPandas(functions, /algorithms\.py$/, /^map_array$/),
      ...functions.find(/(function|shape)_base\w*\.py$/, /^(vectorize_call|apply_along_axis)$/),
    ],
    LEAST_SHARE / 2,
  );
  if (!walk) return undefined;
  const cells = maxBy(inPandas(functions, /series\.py$/, /^[gs]etitem$/), totalOf);
  const whole = walk.total + (walk.name === "iterrows" ? (cells?.total ?? 0) : 0);
  const of = walk.library === "pandas" ? "pandas" : "array";
  const inLibrary = functions.rows.filter(({ library }) => library === walk.library);
  // Samples have no counts, so there only the library's own part is surely overhead.
  const overhead =
    walk.calls === null ? sumOfSelf(inLibrary) : whole - workUnder(functions, [walk], walk);
  const time = Math.min(whole, overhead);
  const inside = functions.hasEdges
    ? functions.callees(walk).map(({ row }) => row)
    : functions.own.filter(({ total }) => total <= walk.total);
  const busiest = maxBy(
    inside.filter((row) => outerCalls(row) >= MANY.pandas),
    totalOf,
  );
  const items = outerCalls(walk.name === "iterrows" ? walk : (busiest ?? walk));
  const isFew = walk.calls !== null && items < MANY.pandas;
  if (isFew || time < LEAST_SHARE * functions.working) return undefined;
  const calls = walk.calls && items;
  return { ...functions.patternOf(walk, time), calls, of, walks: true };
}

/** The time in `row` that the user's code asked for. A library's inner loop is not theirs to change. */
function timeFromUser(functions: Functions, row: Row): number {
  if (functions.hasEdges) {
    const own = functions.callers(row).filter((caller) => !caller.row.library);
    const isOften = sum(own.map(({ edge }) => edge.calls)) >= MANY[kindOf(row) ?? "python"];
    return isOften ? Math.min(row.total, sum(own.map(({ edge }) => edge.total))) : 0;
  }
  const owner = functions.ownerOf(row);
  const isInsideOneCall = functions.rows.some(
    (other) =>
      other.library &&
      other.source !== "" &&
      other.total - other.self >= 0.9 * row.total &&
      other.total <= (owner?.total ?? Infinity) &&
      outerCalls(other) < MANY.pandas &&
      !isImport(other),
  );
  // Whoever loops over a built-in spends about as long on the loop.
  const lacksLoop = row.library === "other" && (owner?.self ?? 0) < 0.3 * row.total;
  return isInsideOneCall || lacksLoop ? 0 : row.total;
}

/** The user's own loop of calls. */
function findOwnLoop(functions: Functions): Found {
  const { rows, working, hasEdges } = functions;
  const frequent = rows
    .filter((row) => {
      const kind = kindOf(row);
      const isOften = kind === "python" ? isTiny(row) : kind && outerCalls(row) >= MANY[kind];
      return isOften && row.total >= 0.02 * working;
    })
    .map((row) => ({ row, time: timeFromUser(functions, row) }));
  for (const inLibraries of [true, false]) {
    const calls = frequent.filter(({ row }) => (kindOf(row) !== "python") === inLibraries);
    const most = maxBy(calls, ({ time }) => time);
    if (!most || most.time < 0.1 * working) continue;
    // Only calls that the user makes directly cannot hold one another.
    const together = calls.map(({ row, time }) => (hasEdges && inLibraries ? time : row.self));
    const whole = Math.max(most.time, sum(together));
    const made = calls.filter(({ time }) => time > 0).map(({ row }) => row);
    const time = whole - workUnder(functions, made);
    if (time < 0.65 * whole || time < LEAST_SHARE * working) continue;
    const plain = handlesText(rows) ? "text" : "python";
    const of = !inLibraries ? plain : most.row.library === "pandas" ? "pandas" : "array";
    return { ...functions.patternOf(most.row, time), of };
  }
  return undefined;
}

/** Samples have no counts, but pandas's indexers are seldom long unless a loop calls them. */
function findIndexing(functions: Functions): Found {
  const rows = inPandas(functions, /indexing\.py$/, /^[gs]etitem$/);
  const row = functions.largest(rows, 0.1);
  const time = sum(rows.map(totalOf));
  return row?.calls === null && time >= 0.4 * functions.working
    ? { ...functions.patternOf(row, time), of: "pandas" }
    : undefined;
}

export function findTinyCalls(functions: Functions): Found {
  // A trace of operators has a rule of its own.
  if (functions.rows.some(({ name }) => name.startsWith("aten::"))) return undefined;
  const [walk, loop] = [findLibraryLoop(functions), findOwnLoop(functions)];
  return loop && loop.time > 1.5 * (walk?.time ?? 0) ? loop : (walk ?? findIndexing(functions));
}
