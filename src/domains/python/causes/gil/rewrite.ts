import { functionsReached, modulesOf } from "../../program/callers";
import { stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { withKeywords } from "../../syntax/arguments";
import { codeOf, type Edit } from "../../syntax/edit";
import { effectsOf } from "../../syntax/effects";
import { calledName, fullName } from "../../syntax/imports";
import { outsideEffect } from "../../syntax/library";
import {
  ancestors,
  argumentOf,
  descendants,
  enclosingFunction,
  is,
  textOf,
} from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { spell } from "../../syntax/spell";
import { replaceExpression } from "../../syntax/substitute";
import type { Call, FunctionDef, Node } from "../../syntax/tree";
import { refuse, rewriteOf } from "../draft";
import { compilerOf, withOption } from "../jit-compile/compilers";
import { workOf, type HandOut } from "../pools/hand-outs";

/** They make a generator of the task's own, or touch nothing that the threads share. */
const PRIVATE =
  /\.(?:Random|default_rng|RandomState|SeedSequence|Generator|PCG64)$|^(?:time|os\.path)\.|^open$|^numpy\.load/;

export function withoutLock(compiled: FunctionDef): Rewrite {
  if (
    effectsOf(compiled).mutates.size > 0 &&
    descendants(compiled, "AugAssign").some(({ target }) => is(target, "Subscript"))
  )
    refuse(`\`${compiled.name}\` adds to an array that the threads may share.`);
  const edits = withOption(compilerOf(compiled)!, "nogil");
  return rewriteOf("Let the compiled function run without the lock", { at: compiled, edits });
}

const reachedFrom = (program: Program, work: FunctionDef): FunctionDef[] => [
  work,
  ...functionsReached(program, work.body),
];

function obstacleTo(program: Program, { task, maker }: HandOut): string | null {
  if (maker.family === "single")
    return "Threads that are started one by one give their results through shared memory.";
  const work = workOf(program, task);
  if (!work) return "The threads' function was not found.";
  const { mutates, rebinds, mayDoAnything } = effectsOf(work, program.knowledge);
  const [changed] = [...mutates, ...rebinds];
  if (changed || mayDoAnything)
    return `\`${work.name}\` may change ${changed ? `\`${changed}\`` : "anything"}, which processes would not share.`;
  const outside = descendants(reachedFrom(program, work), "Call")
    .map((call) => calledName(call) ?? "")
    .find((name) => outsideEffect(name) && !PRIVATE.test(name));
  if (outside) return `\`${work.name}\` calls \`${outside}\`, which ${outsideEffect(outside)}.`;
  const isLocal = is(task, "Lambda") || enclosingFunction(work) !== null;
  return isLocal && maker.family !== "joblib"
    ? "A lambda or an inner function cannot be sent to a process."
    : null;
}

const isGuarded = (node: Node): boolean =>
  ancestors(node).some((each) => is(each, "If") && textOf(each.test).includes("__name__"));

/** A worker that is not forked imports the script again, and finds only what that defines. */
function needsFork(program: Program, handOut: HandOut): boolean {
  const hasGuard = descendants(modulesOf(program), "If").some(({ body }) => isGuarded(body[0]));
  const names = descendants(reachedFrom(program, workOf(program, handOut.task)!), "Name");
  return (
    !hasGuard ||
    !(isGuarded(handOut.call) || enclosingFunction(handOut.call)) ||
    names.some((name) => {
      const { scope, definitions } = variableOf(name.id, name);
      return (
        is(scope, "Module") &&
        definitions.some((each) => isGuarded(each) || enclosingFunction(each))
      );
    })
  );
}

/** The import of the old class goes, if nothing else needs it. */
function inPlaceOf(call: Call, name: string): Edit[] {
  const { func } = call;
  const { definitions = [], uses = [] } = is(func, "Name") ? variableOf(func.id, func) : {};
  const [alias] = definitions;
  const member = name.split(".").at(-1)!;
  const isSibling = fullName(func)?.replace(/\w+$/, member) === name;
  if (
    isSibling &&
    is(alias, "alias") &&
    uses.length === 1 &&
    variableOf(member, func).definitions.length === 0
  )
    return [{ from: alias.from, to: alias.to, text: member }, replaceExpression(func, member)];
  const spelling = spell(name, call);
  return [...spelling.edits, replaceExpression(func, spelling.text)];
}

function editsFor(program: Program, handOut: HandOut): Edit[] | string {
  const { call, family } = handOut.maker;
  if (family === "joblib")
    return call.keywords.flatMap(({ arg, value }) => {
      if (!/^(?:thread|sharedmem)/.test(stringOf(value) ?? "")) return [];
      const other =
        arg === "require"
          ? "None"
          : codeOf(value).replace(/\w+/, arg === "prefer" ? "processes" : "loky");
      return replaceExpression(value, other);
    });
  if (argumentOf(call, 1, "thread_name_prefix") || argumentOf(call, null, "initializer"))
    return "The pool has settings that only threads take.";
  const made =
    family === "pool" ? "multiprocessing.Pool" : "concurrent.futures.ProcessPoolExecutor";
  if (!needsFork(program, handOut)) return inPlaceOf(call, made);
  if (!/linux/i.test(program.recording.run.system))
    return "New processes import the script again, and it has no `__main__` guard that allows that.";
  const context = spell("multiprocessing.get_context", call);
  const forking = `${context.text}("fork")`;
  if (family === "pool") return [...context.edits, replaceExpression(call.func, `${forking}.Pool`)];
  return [
    ...context.edits,
    ...inPlaceOf(call, made),
    ...withKeywords(call, { mp_context: forking }),
  ];
}

export function withProcesses(program: Program, handOut: HandOut): Rewrite {
  const edits = obstacleTo(program, handOut) ?? editsFor(program, handOut);
  if (typeof edits === "string") refuse(edits);
  return rewriteOf("Run the tasks in processes", { at: handOut.maker.call, edits });
}
