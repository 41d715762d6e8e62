/** What running some code reads and changes. In doubt, it takes the code to change more. */
import { allArguments, argumentsFor, DEEP, functionsOf, methodsNamed, overlap } from "./aliases";
import { pathOf, referencesOf, type Knowledge, type Reference } from "./aliases";
import { calledName, fullName } from "./imports";
import * as library from "./library";
import { ancestors, argumentOf, descendants, dottedName, enclosingFunction, is } from "./query";
import { nodesOf, repeatedPart, type Region } from "./query";
import {
  assignedValue,
  reachingDefinitions,
  valueOf,
  variableOf,
  variablesBound,
  type Variable,
} from "./scopes";
import type { Call, Expression, FunctionDef, Loop, Name, Node, NodeOf } from "./tree";

export type { Knowledge };

const MAX_ROUNDS = 12;

interface Trace {
  reads: Expression[];
  rebinds: Variable[];
  mutations: Reference[];
  /** Why it is not pure, apart from what it changes. */
  impurity: string | null;
  /** Why it may change anything at all. */
  anything: string | null;
}

const isInside = (node: Node, region: Region): boolean =>
  [node, ...ancestors(node)].some((each) => nodesOf(region).includes(each));

const ITERATORS =
  /^(?:open|iter|map|filter|zip|enumerate|reversed|gzip\.open|(?:itertools|csv)\..*)$/;

const isGenerator = (callee: FunctionDef): boolean =>
  descendants(callee, "Yield", "YieldFrom").some((each) => enclosingFunction(each) === callee);

/** Reading an iterator uses it up. */
function holdsIterator(name: Name, knowledge: Knowledge): boolean {
  return reachingDefinitions(name.id, name).some((definition) => {
    const value = is(definition.parent, "withitem")
      ? definition.parent.contextExpr
      : assignedValue(definition);
    if (!is(value, "Call")) return is(value, "GeneratorExp");
    return (
      ITERATORS.test(calledName(value) ?? "") ||
      functionsOf(value.func, knowledge).some(isGenerator)
    );
  });
}

/** What each function does outside itself. For one that calls itself, the last round's is assumed. */
interface Summaries {
  current: Map<FunctionDef, Trace | "pending">;
  assumed: Map<FunctionDef, Trace | "pending">;
  isRecursive: boolean;
}

function traceOf(region: Region, knowledge: Knowledge, summaries: Summaries): Trace {
  const trace = emptyTrace();
  function impure(reason: string): void {
    trace.impurity ??= reason;
  }
  function unbounded(reason: string): void {
    impure(reason);
    trace.anything ??= reason;
  }
  function mutate(node: Expression, depth: number, attributes?: string[]): void {
    trace.mutations.push(...referencesOf(node, depth, knowledge, attributes));
  }

  /** `passed` gives what the caller passes for a parameter. */
  function enter(callee: FunctionDef, passed: (parameter: NodeOf<"arg">) => Expression[]): void {
    const inner = summaryOf(callee, knowledge, summaries);
    if (inner.impurity)
      impure(
        `calls \`${callee.name}\`, which ${inner.impurity.replace(/^calls `[^`]*`, which /, "")}`,
      );
    trace.anything ??= inner.anything;
    trace.reads = [...new Set([...trace.reads, ...inner.reads])];
    trace.rebinds = [...new Set([...trace.rebinds, ...inner.rebinds])];
    for (const mutation of distinct(inner.mutations)) {
      const parameter =
        mutation.variable.scope === callee &&
        callee.args.find(({ name }) => name === mutation.variable.name);
      if (!parameter) trace.mutations.push(mutation);
      else for (const each of passed(parameter)) mutate(each, mutation.depth, mutation.attributes);
    }
  }

  function visitCall(call: Call): void {
    const { func } = call;
    const name = fullName(func);
    const method = !name && func.kind === "Attribute" ? func : null;
    const shown = `\`${dottedName(func) ?? method?.attr ?? "a computed function"}\``;
    const callees = functionsOf(func, knowledge);
    for (const callee of callees)
      enter(callee, (parameter) => argumentsFor(call, callee, parameter));

    const [first] = call.args;
    const out = argumentOf(call, library.OUT_POSITIONS.get(name ?? "") ?? null, "out");
    if (out) mutate(out, is(out, "Tuple") ? 1 : 0);
    for (const { arg, value } of call.keywords) {
      const isOff = is(value, "Constant") && !value.value;
      if (arg === "output") mutate(value, 0);
      else if (arg === "inplace" && !isOff) mutate(method?.value ?? first ?? value, 0);
      else if (arg?.startsWith("overwrite_") && !isOff)
        for (const each of call.args) mutate(each, 0);
      else if (arg === "copy" && name === "numpy.nan_to_num" && first) mutate(first, 0);
    }
    if (first && /(?:^|\.)shuffle$/.test(name ?? method?.attr ?? "")) mutate(first, 0);
    const calls =
      library.CALLERS.test(name ?? "") || /^(?:apply|map|agg|transform)$/.test(method?.attr ?? "");
    for (const callback of [calls ? first : null, argumentOf(call, null, "key")]) {
      if (callback && is(callback, "Name", "Attribute")) checkCallback(callback);
    }

    const outside = name && library.outsideEffect(name);
    if (name && callees.length === 0 && (outside || library.isPureFunction(name))) {
      if (outside) impure(`calls ${shown}, which ${outside}`);
    } else if (name && library.MUTATORS.has(name) && first) mutate(first, 0);
    else if (name && /^(?:exec|eval|globals|locals|vars)$/.test(name)) unbounded(`calls ${shown}`);
    else if (
      callees.length > 0 &&
      (!method || dottedName(method.value) === "self" || knowledge.resolve?.(func))
    )
      return;
    else if (
      method &&
      (library.RANDOM_METHODS.has(method.attr) || library.FILE_METHODS.has(method.attr))
    ) {
      const isRandom = library.RANDOM_METHODS.has(method.attr);
      impure(`calls ${shown}, which ${isRandom ? "draws random numbers" : "does input or output"}`);
      mutate(method.value, 0);
    } else if (
      method &&
      (library.MUTATING_METHODS.has(method.attr) || /[^_]_$/.test(method.attr))
    ) {
      mutate(method.value, 0);
    } else if (
      callees.length === 0 &&
      !(method && library.PURE_METHODS.has(method.attr)) &&
      !isException(func)
    ) {
      impure(`calls ${shown}, whose effects are not known`);
      const receiver = func.kind === "Attribute" ? func.value : func;
      const isLibrary = /^(?:numpy|scipy|pandas|torch)\./.test(name ?? "");
      for (const each of [...(isLibrary ? [] : [receiver]), ...allArguments(call)])
        mutate(each, DEEP);
      // It may be one of the user's functions, under another name or in a table.
      for (const { variable } of referencesOf(receiver, DEEP, knowledge)) {
        for (const each of variable.definitions) if (is(each, "FunctionDef")) enter(each, () => []);
      }
    }
  }

  function checkCallback(callback: Expression): void {
    const name = fullName(callback);
    if (functionsOf(callback, knowledge).length > 0 || (name && library.isPureFunction(name)))
      return;
    if (is(callback, "Attribute") && !name && library.PURE_METHODS.has(callback.attr)) return;
    impure(
      `calls \`${dottedName(callback) ?? "a computed function"}\`, whose effects are not known`,
    );
    mutate(is(callback, "Attribute") ? callback.value : callback, DEEP);
  }

  /** A function that is handed on may be called, with any of the other arguments. */
  function visitMention(node: Name | NodeOf<"Attribute">): void {
    const call = is(node.parent, "keyword") ? node.parent.parent : node.parent;
    if (is(call, "Call") && call.func === node) return;
    const owner = is(node, "Attribute") ? [node.value] : [];
    const others = is(call, "Call")
      ? [call.func, ...allArguments(call)].filter((each) => each !== node)
      : [];
    const callees =
      is(call, "Call") || is(node, "Name")
        ? functionsOf(node, knowledge)
        : methodsNamed(node.attr, node).filter(({ decorators }) => decorators.length > 0);
    for (const callee of callees.filter(({ name }) => name !== "__init__")) {
      enter(callee, (parameter) =>
        owner.length > 0 && parameter === callee.args[0] ? owner : others.flatMap(ownerOf),
      );
    }
  }

  function visit(node: Node): void {
    trace.rebinds.push(...variablesBound(node));
    if (node.kind === "Opaque")
      unbounded(`has a statement on line ${node.line} that is not understood`);
    else if (is(node, "Yield", "YieldFrom", "Await")) impure("hands control to other code");
    else if (node.kind === "Call" && !knowledge.isPure?.(node)) visitCall(node);
    else if (node.kind === "AugAssign") {
      // An array's item is the array's own memory, but a list's may be another variable's.
      const { target } = node;
      const isShared =
        !is(target, "Subscript") ||
        is(valueOf(target.value), "List", "Dict", "ListComp", "DictComp");
      if (isShared) mutate(target, 0);
    } else if (node.kind === "Subscript" && node.ctx !== "load") mutate(node.value, 0);
    else if (is(node, "Name", "Attribute")) {
      const isRead = node.ctx === "load" || is(node.parent, "AugAssign");
      if (node.kind === "Attribute" && node.ctx !== "load") {
        const isOwnContents =
          library.VIEW_ATTRIBUTES.has(node.attr) || library.DESCRIPTIONS.has(node.attr);
        mutate(node.value, 0, isOwnContents ? [] : [node.attr]);
      }
      if (isRead && dottedName(node) && !is(node.parent, "Attribute")) {
        const isMethod =
          is(node, "Attribute") && is(node.parent, "Call") && node.parent.func === node;
        trace.reads.push(isMethod ? node.value : node);
      }
      if (node.ctx === "load") visitMention(node);
      if (is(node, "Name") && isRead && holdsIterator(node, knowledge)) mutate(node, 0);
    }
  }

  descendants(region).forEach(visit);
  // The variables of comprehensions, lambdas and functions that lie inside are their own affair.
  const isOuter = ({ scope }: Variable): boolean =>
    scope.kind === "Module" || !isInside(scope, region);
  trace.reads = trace.reads.filter((read) => isOuter(referenceTo(read).variable));
  trace.rebinds = trace.rebinds.filter(isOuter);
  trace.mutations = distinct(trace.mutations).filter(
    ({ variable }) =>
      isOuter(variable) &&
      (variable.scope.kind === "Module" ||
        nodesOf(region).some((node) => isInside(node, variable.scope)) ||
        isCaptured(variable)),
  );
  return trace;
}

/** Whether a function inside its own uses it, and so may outlive a call. */
const isCaptured = ({ scope, uses }: Variable): boolean =>
  scope.kind === "FunctionDef" && uses.some((use) => enclosingFunction(use) !== scope);

const ownerOf = (node: Expression): Expression =>
  is(node, "Attribute") && is(node.parent, "Call") && node.parent.func === node ? node.value : node;

const isException = (func: Expression): boolean => is(func.parent?.parent, "Raise");

const emptyTrace = (): Trace => ({
  reads: [],
  rebinds: [],
  mutations: [],
  impurity: null,
  anything: null,
});

function distinct(references: Reference[]): Reference[] {
  const keyOf = (each: Reference): string =>
    `${pathOf(each)} ${each.variable.scope.from} ${each.depth} ${each.isArgument}`;
  const kept = new Map<string, Reference[]>();
  for (const each of references) {
    const alike = kept.get(keyOf(each)) ?? [];
    if (!alike.some(({ variable }) => variable === each.variable))
      kept.set(keyOf(each), [...alike, each]);
  }
  return [...kept.values()].flat();
}

/** Of a dotted name. */
function referenceTo(node: Expression): Reference {
  const [name, ...path] = dottedName(node)!.split(".");
  const end = path.findIndex((each) => library.VIEW_ATTRIBUTES.has(each));
  const attributes = end < 0 ? path : path.slice(0, end);
  return { variable: variableOf(name, node), attributes, depth: 0, isArgument: false };
}

/** What a function does to its arguments and to variables outside it. */
function summaryOf(callee: FunctionDef, knowledge: Knowledge, summaries: Summaries): Trace {
  const known = summaries.current.get(callee);
  if (known === "pending") {
    summaries.isRecursive = true;
    return (summaries.assumed.get(callee) as Trace | undefined) ?? emptyTrace();
  }
  if (known) return known;
  summaries.current.set(callee, "pending");
  const isOuter = ({ scope }: Variable): boolean => !isInside(scope, callee);
  const isOpaque = (decorator: Expression): boolean =>
    !library.TRANSPARENT.test(fullName(is(decorator, "Call") ? decorator.func : decorator) ?? "");
  const trace = traceOf(callee.body, knowledge, summaries);
  const summary = {
    ...trace,
    reads: trace.reads.filter((read) => isOuter(referenceTo(read).variable)),
    rebinds: trace.rebinds.filter(isOuter),
    mutations: trace.mutations.filter(
      ({ variable, isArgument }) => isOuter(variable) || isArgument,
    ),
    impurity:
      trace.impurity ??
      (callee.decorators.some(isOpaque) ? "has a decorator whose effects are not known" : null),
  };
  summaries.current.set(callee, summary);
  return summary;
}

/** A function stands for what a call of it does outside itself. */
function traced(region: Region, knowledge: Knowledge): Trace {
  let assumed: Summaries["assumed"] = new Map();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const summaries: Summaries = { current: new Map(), assumed, isRecursive: false };
    const trace =
      "kind" in region && region.kind === "FunctionDef"
        ? summaryOf(region, knowledge, summaries)
        : traceOf(region, knowledge, summaries);
    if (!summaries.isRecursive || sizeOf(summaries.current) === sizeOf(assumed)) return trace;
    assumed = summaries.current;
  }
  const reason = "calls functions that call each other in too many ways";
  return { ...emptyTrace(), impurity: reason, anything: reason };
}

/** It stops growing once a round has learnt nothing new. */
const sizeOf = (summaries: Summaries["current"]): number =>
  ([...summaries.values()] as Trace[]).reduce(
    (sum, { reads, rebinds, mutations, impurity, anything }) =>
      sum + new Set([...reads, ...rebinds, ...mutations, impurity, anything]).size,
    0,
  );

/** Names, or dotted names such as "self.rows". They include what the user's functions do when called. */
export interface Effects {
  reads: Set<string>;
  /** Variables that are set or deleted. */
  rebinds: Set<string>;
  /** What may be changed in place, with all that it may be a view or an item of. */
  mutates: Set<string>;
  /** It has a statement that is not understood, or calls the like of `exec`. */
  mayDoAnything: boolean;
  /** Why it is not pure, apart from what it sets and changes. */
  impurity: string | null;
}

export function effectsOf(region: Region, knowledge: Knowledge = {}): Effects {
  const { reads, rebinds, mutations, anything, impurity } = traced(region, knowledge);
  return {
    reads: new Set(reads.map((read) => pathOf(referenceTo(read)))),
    rebinds: new Set(rebinds.map(({ name }) => name)),
    mutates: new Set(mutations.map(pathOf)),
    mayDoAnything: anything !== null,
    impurity,
  };
}

/**
 * Why an expression or a function is not pure, as in "calls `rng.normal`, which draws random
 * numbers", or null. A pure function may still read globals: see `whyChanged`.
 */
export function whyImpure(region: Region, knowledge: Knowledge = {}): string | null {
  const { impurity, rebinds, mutations } = traced(region, knowledge);
  if (impurity) return impurity;
  if (rebinds.length > 0) return `sets \`${rebinds[0].name}\``;
  return mutations.length > 0 ? `may change \`${pathOf(mutations[0])}\`` : null;
}

/** Why running a region may change what an expression or a function reads, or null. */
export function whyChanged(node: Node, region: Region, knowledge: Knowledge = {}): string | null {
  // Seen from inside a function, its own variables count too.
  const isOwn =
    "kind" in region && region.kind === "FunctionDef" && region !== node && isInside(node, region);
  const { anything, rebinds, mutations } = traced(isOwn ? region.body : region, knowledge);
  if (anything) return `is near code that ${anything}`;
  if (descendants(region, "Yield", "YieldFrom", "Await").length > 0) {
    return "is near code that hands control to other code";
  }
  const isStored = is(node, "Name", "Attribute") && dottedName(node) && node.ctx !== "load";
  for (const read of isStored ? [node] : traced(node, knowledge).reads) {
    const own = referenceTo(read);
    if (rebinds.includes(own.variable)) return `reads \`${own.variable.name}\`, which is set again`;
    const shared = [own, ...referencesOf(read, DEEP, knowledge)];
    if (mutations.some((mutation) => shared.some((each) => overlap(each, mutation)))) {
      return `reads \`${pathOf(own)}\`, which may be changed`;
    }
  }
  return null;
}

/**
 * Why an expression may differ from one trip of a loop to the next, or null if it is invariant.
 * Before hoisting one that makes an array or a list, see also that the result is not changed.
 */
export const whyVaries = (node: Expression, loop: Loop, knowledge: Knowledge = {}): string | null =>
  whyImpure(node, knowledge) ?? whyChanged(node, repeatedPart(loop), knowledge);
