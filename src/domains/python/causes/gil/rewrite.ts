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
import { moduleOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { spell } from "../../syntax/spell";
import { replaceExpression } from "../../syntax/substitute";
import type { Call, FunctionDef, Node, NodeOf } from "../../syntax/tree";
import { refuse, rewriteOf } from "../draft";
import { compilerOf, withOption } from "../jit-compile/compilers";
import { handOutsOf, workOf, type HandOut } from "../pools/hand-outs";
import { throughManager } from "./shared-results";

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

/** What a task changes outside itself. Any other effect that processes would alter is refused. */
function changedBy(program: Program, work: FunctionDef): string[] {
  const { mutates, rebinds, mayDoAnything } = effectsOf(work, program.knowledge);
  const [rebound] = rebinds;
  if (rebound || mayDoAnything) refuseChange(work, rebound);
  const outside = descendants(reachedFrom(program, work), "Call")
    .map((call) => calledName(call) ?? "")
    .find((name) => outsideEffect(name) && !PRIVATE.test(name));
  if (outside) refuse(`\`${work.name}\` calls \`${outside}\`, which ${outsideEffect(outside)}.`);
  return [...mutates];
}

function refuseChange(work: FunctionDef, name?: string): never {
  refuse(
    `\`${work.name}\` may change ${name ? `\`${name}\`` : "anything"}, which processes would not share.`,
  );
}

/** `lambda x: f(x, k)` as `partial(f, k=k)`, which can be pickled. */
function asPartial(task: NodeOf<"Lambda">, work: FunctionDef): Edit[] {
  const { body, args } = task;
  const call = is(body, "Call") && is(body.func, "Name") ? body : null;
  const passesOn = args.every(
    (each, at) => call?.args[at] && textOf(call.args[at]) === each.name && !each.default,
  );
  const given = [
    ...(call?.args ?? [])
      .map((value, at) => ({ arg: work.args[at]?.name, value }))
      .slice(args.length),
    ...(call?.keywords ?? []),
  ];
  const isPlain = given.every(
    ({ arg, value }) =>
      arg &&
      (is(value, "Constant") || (is(value, "Name") && args.every(({ name }) => name !== value.id))),
  );
  if (!call || !passesOn || !isPlain) refuse("A lambda cannot be sent to a process.");
  const partial = spell("functools.partial", task);
  const bound = given.map(({ arg, value }) => `${arg}=${codeOf(value)}`);
  return [
    ...partial.edits,
    replaceExpression(task, `${partial.text}(${[codeOf(call.func), ...bound].join(", ")})`),
  ];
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

function inJoblib(call: Call): Edit[] {
  return call.keywords.flatMap(({ arg, value }) => {
    if (!/^(?:thread|sharedmem)/.test(stringOf(value) ?? "")) return [];
    const other = codeOf(value).replace(/\w+/, arg === "prefer" ? "processes" : "loky");
    return replaceExpression(value, arg === "require" ? "None" : other);
  });
}

/** Code for the context of multiprocessing that forks. */
function forking(program: Program, call: Call): { text: string; edits: Edit[] } {
  if (!/linux/i.test(program.recording.run.system))
    refuse(
      "New processes import the script again, and it has no `__main__` guard that allows that.",
    );
  const { text, edits } = spell("multiprocessing.get_context", call);
  return { text: `${text}("fork")`, edits };
}

function inPool(program: Program, handOut: HandOut, work: FunctionDef): Edit[] {
  const {
    task,
    maker: { call, family },
  } = handOut;
  if (argumentOf(call, 1, "thread_name_prefix") || argumentOf(call, null, "initializer"))
    refuse("The pool has settings that only threads take.");
  if (enclosingFunction(work)) refuse("An inner function cannot be sent to a process.");
  const sendable = is(task, "Lambda") ? asPartial(task, work) : [];
  const made =
    family === "pool" ? "multiprocessing.Pool" : "concurrent.futures.ProcessPoolExecutor";
  if (!needsFork(program, handOut)) return [...sendable, ...inPlaceOf(call, made)];
  const { text, edits } = forking(program, call);
  if (family === "pool")
    return [...sendable, ...edits, replaceExpression(call.func, `${text}.Pool`)];
  return [
    ...sendable,
    ...edits,
    ...inPlaceOf(call, made),
    ...withKeywords(call, { mp_context: text }),
  ];
}

/** A forked process takes its function and its arguments as they are, with no pickling. */
function oneByOne(program: Program, call: Call, work: FunctionDef, changed: string[]): Edit[] {
  if (changed.length !== 1 || calledName(call) !== "threading.Thread")
    refuseChange(work, changed[0]);
  const { text, edits } = forking(program, call);
  return [
    ...edits,
    ...throughManager(call, work, changed[0], text),
    replaceExpression(call.func, `${text}.Process`),
  ];
}

export function withProcesses(program: Program, handOut: HandOut): Rewrite {
  const { call, family } = handOut.maker;
  const work = workOf(program, handOut.task) ?? refuse("The threads' function was not found.");
  if (moduleOf(call) !== moduleOf(handOut.call)) refuse("The pool is made in another file.");
  const changed = changedBy(program, work);
  const title = "Run the tasks in processes";
  if (family === "single")
    return rewriteOf(title, { at: call, edits: oneByOne(program, call, work, changed) });
  if (changed.length > 0) refuseChange(work, changed[0]);
  const sharers = handOutsOf(program).filter(({ maker }) => maker.call === call);
  if (sharers.length > 1) refuse("The pool also runs other tasks.");
  const edits = family === "joblib" ? inJoblib(call) : inPool(program, handOut, work);
  return rewriteOf(title, { at: call, edits });
}
