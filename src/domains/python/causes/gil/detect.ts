import { largest, sum } from "../../../../analysis/statistics";
import type { Activity } from "../../program/activities";
import { calleesOf } from "../../program/callers";
import { coresOf, isAtWork, meanDuring, secondsDuring, threadsIn } from "../../program/demand";
import { secondsOf, type Program } from "../../program/program";
import { ownCallOf, type Stack } from "../../program/steps";
import { calledName } from "../../syntax/imports";
import { descendants, enclosingFunction, is } from "../../syntax/query";
import type { FunctionDef, Node } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { offer } from "../draft";
import { compilerOf } from "../jit-compile/compilers";
import { workOf } from "../pools/hand-outs";
import { POOL_FILES, spansOf, type Span } from "../pools/spans";
import { headOf } from "../sites";
import { withoutLock, withProcesses } from "./rewrite";
import { gil } from "./rule";

const LEAST_THREADS = 1.6;
/** In cores. Threads that take turns keep one busy, and want a little more as they wake each other. */
const ONE_CORE = { least: 0.75, most: 1.2, mostWanted: 1.4 };
/** A quicker line gains nothing by letting go of the lock. */
const QUICK_SECONDS = 2e-5;

const PAUSES = /^(?:time\.sleep|subprocess\.|urllib\.|requests\.|socket\.|os\.system)/;
const HOLDS_LOCK =
  /^(?:\w+|(?:c?math|random|re|json|itertools|collections|heapq|bisect|statistics|difflib|fractions|decimal|datetime|functools|operator)\..*)$/;

function codeAt(program: Program, stack: Stack): Node[] {
  const own = ownCallOf(stack);
  const statement = own && program.statementAt(own);
  return statement ? headOf(statement) : [];
}

/** For a busy machine, on which threads that only wake to ask for the lock queue for a core. */
function isInterpreted(program: Program, activity: Activity): boolean {
  const code = codeAt(program, activity);
  const { trips = 0 } = (activity.own && program.lineAt(activity.own)) ?? {};
  if (code.length > 0 && trips * QUICK_SECONDS > program.secondsIn(code, "self")) return true;
  const kinds = descendants(code, "Name").map((name) => program.valueOf(name));
  const isPlain =
    kinds.some(Boolean) &&
    kinds.every((value) => !value?.shape && !value?.compiled && value?.type !== "bytes");
  return (
    isPlain &&
    descendants(code, "Call").every(
      (call) => HOLDS_LOCK.test(calledName(call) ?? "method") && calledName(call) !== "open",
    )
  );
}

const keepsLock = (callee: FunctionDef): boolean =>
  compilerOf(callee) !== undefined &&
  !descendants(callee.decorators, "keyword").some(({ arg }) => arg === "nogil");

/** A compiled function has no frame, so one that is the task itself shows as the pool's own code. */
function lockedCallsOf(program: Program, { task }: Span, stack: Stack): FunctionDef[] {
  const isBare = !ownCallOf(stack) && !stack.isWaiting && POOL_FILES.test(stack.calls.at(-1)!.file);
  const callees = isBare
    ? [workOf(program, task) ?? []].flat()
    : descendants(codeAt(program, stack), "Call").flatMap(({ func }) => calleesOf(program, func));
  return callees.filter(keepsLock);
}

const pauses = (program: Program, stack: Stack): boolean =>
  descendants(codeAt(program, stack), "Call").some((call) => PAUSES.test(calledName(call) ?? ""));

function causeOf(program: Program, span: Span): Found[] {
  const { parent, maker } = span;
  const lockedCalls = (stack: Stack): FunctionDef[] => lockedCallsOf(program, span, stack);
  const computes = (stack: Stack): boolean =>
    isAtWork(stack) ? !pauses(program, stack) : !ownCallOf(stack) && lockedCalls(stack).length > 0;
  const threads = threadsIn(program, (stack, { process }) => process === parent && computes(stack));
  const during = threads.map((each, slot) => Number(each >= LEAST_THREADS) * span.current[slot]);
  const [cpu, ready] = (["cpu", "ready"] as const).map((measure) =>
    meanDuring(coresOf(program, [parent], measure), during),
  );
  if (sum(during) === 0 || ready < ONE_CORE.least || cpu > ONE_CORE.most) return [];

  const theirs = program.activities
    .filter(
      (each) => each.thread.process === parent && each.thread.name !== "main" && computes(each),
    )
    .toSorted((a, b) => b.seconds - a.seconds);
  const holding = theirs.filter(
    (each) => lockedCalls(each).length > 0 || isInterpreted(program, each),
  );
  if (
    theirs.length === 0 ||
    (ready > ONE_CORE.mostWanted && secondsOf(holding) < 0.7 * secondsOf(theirs))
  )
    return [];

  const seconds = secondsDuring(program, during);
  const count = Math.round(largest(threads.map((each, slot) => each * during[slot])));
  const [compiled] = lockedCalls(theirs[0]);
  const [hottest] = codeAt(program, theirs[0]);
  const name = (compiled ?? (hottest && enclosingFunction(hottest)))?.name;
  return [
    found(gil, {
      at: maker.call,
      region: [...span.region, ...theirs.flatMap((each) => codeAt(program, each))],
      seconds,
      saving: seconds * (1 - 1 / Math.min(count, parent.cores)),
      supersedes: ["python-loop", "single-threaded"],
      facts: { threads: count, cores: parent.cores, name, isCompiled: is(compiled, "FunctionDef") },
      rewrites: () =>
        offer(() => (compiled ? withoutLock(compiled) : withProcesses(program, span))),
    }),
  ];
}

export const detectGil = (program: Program): Found[] =>
  spansOf(program)
    .filter(({ maker, parent }) => maker.workers === "threads" && parent.cores > 1)
    .flatMap((span) => causeOf(program, span));
