/** The places in the source that give work to other threads or processes. */
import { calleesOf, modulesOf } from "../../program/callers";
import { stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { calledName, fullName } from "../../syntax/imports";
import { argumentOf, descendants, is, same } from "../../syntax/query";
import { assignedValue, reachingDefinitions, valueOf, variableOf } from "../../syntax/scopes";
import type { Call, Expression, FunctionDef } from "../../syntax/tree";

/** "single" is a `Thread` or a `Process` by itself. */
type Family = "executor" | "pool" | "joblib" | "single";

interface Maker {
  call: Call;
  family: Family;
  workers: "threads" | "processes";
}

export interface HandOut {
  call: Call;
  /** As in "map" or "submit". Empty for joblib and for a single worker. */
  method: string;
  maker: Maker;
  /** What the workers call. */
  task: Expression | null;
}

const METHODS = /^(?:map|imap|imap_unordered|starmap|(?:star)?map_async|apply|apply_async|submit)$/;

const MAKERS: [RegExp, Family, Maker["workers"]][] = [
  [/^concurrent\.futures\.(?:\w+\.)?ThreadPoolExecutor$/, "executor", "threads"],
  [/^concurrent\.futures\.(?:\w+\.)?ProcessPoolExecutor$/, "executor", "processes"],
  [/^multiprocessing\.(?:pool\.ThreadPool|dummy\.Pool)$/, "pool", "threads"],
  [/^(?:torch\.)?multiprocessing\.(?:pool\.)?Pool$/, "pool", "processes"],
  [/^joblib\.Parallel$/, "joblib", "processes"],
  [/^threading\.Thread$|^tqdm\..*\.thread_map$/, "single", "threads"],
  [/^(?:torch\.)?multiprocessing\.Process$|^tqdm\..*\.process_map$/, "single", "processes"],
];

/** Past a context of multiprocessing, or a subclass of the user's. */
function classOf({ func }: Call): string {
  if (
    is(func, "Attribute") &&
    calledName(valueOf(func.value) ?? func.value)?.endsWith(".get_context")
  )
    return `multiprocessing.${func.attr}`;
  const [definition] = is(func, "Name") ? variableOf(func.id, func).definitions : [];
  return fullName(is(definition, "ClassDef") ? (definition.bases[0] ?? func) : func) ?? "";
}

function makerOf(call: Expression | null): Maker | null {
  if (!is(call, "Call")) return null;
  const name = classOf(call);
  const [, family, workers] = MAKERS.find(([pattern]) => pattern.test(name)) ?? [];
  if (!family || !workers) return null;
  const asksThreads = call.keywords.some(({ value }) =>
    /^(?:thread|sharedmem)/.test(stringOf(value) ?? ""),
  );
  return { call, family, workers: family === "joblib" && asksThreads ? "threads" : workers };
}

/** A pool that came as an argument or an attribute is taken for one that the program makes. */
function makerBehind(program: Program, pool: Expression, all: readonly Maker[]): Maker | null {
  if (is(pool, "Call")) return makerOf(pool);
  const definition = is(pool, "Name") ? reachingDefinitions(pool.id, pool).at(-1) : undefined;
  const parent = definition?.parent;
  const value = is(parent, "withitem")
    ? parent.contextExpr
    : definition && assignedValue(definition);
  if (is(value, "Call") && makerOf(value)) return makerOf(value);
  const type = program.valueOf(pool)?.type ?? "";
  if (!/^(?:multiprocessing\.\w*Pool|concurrent\.\w+Executor)$/.test(type)) return null;
  const workers = type.includes("Thread") ? "threads" : "processes";
  return all.find((maker) => maker.workers === workers && maker.family !== "single") ?? null;
}

function handOutOf(program: Program, call: Call, all: readonly Maker[]): HandOut | null {
  const { func } = call;
  const own = makerOf(call);
  if (own?.family === "single")
    return {
      call,
      method: "",
      maker: own,
      task: argumentOf(call, null, "target") ?? call.args[0] ?? null,
    };
  if (is(func, "Attribute") && METHODS.test(func.attr)) {
    const maker = makerBehind(program, func.value, all);
    return maker && { call, method: func.attr, maker, task: argumentOf(call, 0, "func") };
  }
  const maker = makerBehind(program, func, all);
  if (maker?.family !== "joblib") return null;
  const tasks = call.args.map((each) => valueOf(each) ?? each);
  const delayed = descendants(tasks, "Call").find((each) => calledName(each) === "joblib.delayed");
  return { call, method: "", maker, task: delayed?.args[0] ?? null };
}

/** In the order of the source. */
export function handOutsOf(program: Program): HandOut[] {
  const calls = descendants(modulesOf(program), "Call");
  const makers = calls.flatMap((call) => makerOf(call) ?? []);
  return makers.length > 0 ? calls.flatMap((call) => handOutOf(program, call, makers) ?? []) : [];
}

/** The call of `functools.partial` that a task is, or is a name for. */
export function partialOf(task: Expression | null): Call | null {
  const value = task && (valueOf(task) ?? task);
  return is(value, "Call") && calledName(value) === "functools.partial" ? value : null;
}

/** The user's function that the workers run. */
export function workOf(program: Program, task: Expression | null): FunctionDef | undefined {
  if (!task) return undefined;
  const inner =
    partialOf(task)?.args[0] ?? (is(task, "Lambda") && is(task.body, "Call") && task.body.func);
  if (inner && !same(inner, task)) return workOf(program, inner);
  return calleesOf(program, task)[0];
}
