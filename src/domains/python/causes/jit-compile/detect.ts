import { sum } from "../../../../analysis/statistics";
import { isImport } from "../../program/activities";
import { calleesOf, modulesOf } from "../../program/callers";
import { libraryCallsOf, secondsOf, type Program } from "../../program/program";
import { keyOfPlace } from "../../program/evidence";
import type { Place, ProcessRecord } from "../../recording";
import { descendants, enclosingFunction, is } from "../../syntax/query";
import type { Call, Node, Statement } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { offer } from "../draft";
import { groupedBy, headOf } from "../sites";
import { compilerNamed, compilerOf } from "./compilers";
import { hoist, withCache, type Compiled } from "./rewrite";
import { jitCompile } from "./rule";

const LEAST_REPEATS = 3;
const LEAST_SIGNATURES = 4;
/** Compiling pays once the rest of the run, after imports, is this share of it. */
const PAYS_FROM = 0.15;

type Compilation = ProcessRecord["compiled"][number];

interface Entry extends Compiled {
  records: Compilation[];
  kind: "redefined" | "types" | "workers" | "once";
}

/** The call that is given a function which has no decorator, as in `njit(f)` or `njit(…)(lambda …)`. */
function wrappingOf(program: Program, definition: Node): Call | undefined {
  return descendants(modulesOf(program), "Call").find(
    ({ func, args: [given] }) =>
      given &&
      compilerNamed(func) &&
      (given === definition ||
        (is(given, "Name", "Attribute") && calleesOf(program, given)[0] === definition)),
  );
}

function entryOf(program: Program, records: Compilation[]): Entry[] {
  const [record] = records;
  const lambdas = descendants(program.statementAt(record) ?? [], "Lambda");
  const definition = program.functionAt(record) ?? lambdas.find(({ line }) => line === record.line);
  if (!definition) return [];
  const compiler =
    (is(definition, "FunctionDef") && compilerOf(definition)) || wrappingOf(program, definition);
  const most = (of: "count" | "copies"): number => Math.max(...records.map((each) => each[of]));
  const isRedefined = most("copies") >= LEAST_REPEATS && most("count") >= LEAST_REPEATS;
  const once = records.length > 1 ? "workers" : "once";
  const kind = isRedefined ? "redefined" : most("count") >= LEAST_SIGNATURES ? "types" : once;
  const callback = Object.entries(record.arguments).find(([, value]) => value.compiled)?.[0];
  // With a cache, only the first run compiles.
  return record.cached && !isRedefined ? [] : [{ definition, compiler, callback, records, kind }];
}

const secondsOfEntry = ({ records }: Entry): number => sum(records.map(({ seconds }) => seconds));

function causeOf(program: Program, entries: Entry[]): Found {
  const [{ kind, definition, compiler, callback }] = entries;
  const records = entries.flatMap((entry) => entry.records);
  const statementsAt = (places: Place[]): Statement[] =>
    places.flatMap((each) => program.statementAt(each) ?? []);
  const compiles = program.activities.filter(
    (each) => each.own && libraryCallsOf(each).some(({ library }) => library === "numba"),
  );
  const inNumba = compiles.filter(
    ({ own }) => !is(program.statementAt(own!), "Import", "ImportFrom"),
  );
  const all = sum(
    program.processes.flatMap(({ compiled }) => compiled).map(({ seconds }) => seconds),
  );
  const timed = sum(entries.map(secondsOfEntry));
  // Processes that compile side by side share the wall time. And no sample is taken while compiled
  // code holds the lock, so the last one in the compiler may stand for that time too.
  const compiling = Math.min(all, secondsOf(inNumba));
  const unseen = secondsOf(inNumba) - compiling;
  const seconds = (compiling * timed) / all;
  const callers = [...new Set(statementsAt(records.map(({ at }) => at)))].flatMap(headOf);
  const others = program.activities.filter(
    (each) => each.own && !compiles.includes(each) && !isImport(each),
  );
  const rest = secondsOf(others) + unseen;
  const compilations = sum(records.map(({ count }) => count));
  const repeats = kind === "redefined" || kind === "types";
  return found(jitCompile, {
    at: kind === "types" ? (callers[0] ?? definition) : (compiler ?? definition),
    region: [...callers, ...entries.map((entry) => entry.compiler ?? entry.definition)],
    seconds,
    saving: repeats ? seconds * (1 - entries.length / compilations) : seconds,
    supersedes: ["repeated-work", "python-loop", "single-threaded", "gil"],
    facts: {
      kind,
      names: entries.map((entry) =>
        "name" in entry.definition ? entry.definition.name : "lambda",
      ),
      compilations,
      rest,
      callback,
      pays: rest > PAYS_FROM * seconds,
    },
    rewrites: () =>
      kind === "redefined" ? hoist(program, entries) : offer(() => withCache(entries)),
  });
}

export function detectJitCompile(program: Program): Found[] {
  const records = program.processes.flatMap(({ compiled }) => compiled);
  const entries = groupedBy(records, keyOfPlace)
    .flatMap((same) => entryOf(program, same))
    .toSorted((a, b) => secondsOfEntry(b) - secondsOfEntry(a));
  const hasRedefined = entries.some(({ kind }) => kind === "redefined");
  // A function that takes a new compiled function each time is compiled anew because of that one.
  const isKnockOn = ({ kind, callback }: Entry): boolean =>
    hasRedefined && kind === "types" && callback !== undefined;
  const keyOf = ({ kind, compiler, definition }: Entry): unknown =>
    kind === "redefined" ? enclosingFunction(compiler ?? definition) : kind;
  return groupedBy(
    entries.filter((entry) => !isKnockOn(entry)),
    keyOf,
  ).map((group, at) =>
    causeOf(
      program,
      at === 0 && group[0].kind === "redefined" ? [...group, ...entries.filter(isKnockOn)] : group,
    ),
  );
}
