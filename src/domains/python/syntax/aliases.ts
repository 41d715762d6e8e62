/**
 * Which variables a value may share its memory with. It follows assignments, views, items and the
 * user's functions, but takes two parameters, or attributes that other methods set, for different objects.
 */
import { calledName, fullName } from "./imports";
import * as library from "./library";
import {
  argumentOf,
  ancestors,
  descendants,
  dottedName,
  enclosingClass,
  enclosingFunction,
} from "./query";
import { is, isComprehension, moduleOf } from "./query";
import { assignedValue, reachingDefinitions, variableOf, type Variable } from "./scopes";
import type { Arg, Call, Expression, FunctionDef, Module, Name, Node } from "./tree";

/** What a caller knows beyond one file's text, as from a recording. */
export interface Knowledge {
  /** The user's function that an expression such as a call's `func` stands for. */
  resolve?: (func: Expression) => FunctionDef | null | undefined;
  /** Whether a value is a number or a string, which nothing can change in place. */
  isScalar?: (node: Expression) => boolean;
  /** A call that changes nothing and gives the same each time, as when it reads an unchanged file. */
  isPure?: (call: Call) => boolean;
}

/** A variable, or an attribute of it such as `self.rows`. */
export interface Reference {
  variable: Variable;
  attributes: string[];
  /** How many items deep: 0 for the object itself. */
  depth: number;
  /** It may still hold what its function was given. */
  isArgument: boolean;
}

/** Stands for any depth. */
export const DEEP = 4;

export const pathOf = ({ variable, attributes }: Reference): string =>
  [variable.name, ...attributes].join(".");

export const overlap = (a: Reference, b: Reference): boolean =>
  a.variable === b.variable &&
  a.attributes.every((name, at) => name === (b.attributes[at] ?? name));

const methodTables = new WeakMap<Module, FunctionDef[]>();

/** The file's methods of a name, in any class. */
export function methodsNamed(name: string, at: Node): FunctionDef[] {
  const module = moduleOf(at);
  if (!methodTables.has(module)) {
    methodTables.set(
      module,
      descendants(module, "FunctionDef").filter(({ parent }) => is(parent, "ClassDef")),
    );
  }
  return methodTables.get(module)!.filter((method) => method.name === name);
}

/** The user's functions that an expression may stand for: for a method, all of that name. */
export function functionsOf(func: Expression, knowledge: Knowledge = {}): FunctionDef[] {
  const resolved = knowledge.resolve?.(func);
  if (resolved) return [resolved];
  if (func.kind === "Attribute") return fullName(func) ? [] : methodsNamed(func.attr, func);
  if (func.kind !== "Name") return [];
  const { definitions } = variableOf(func.id, func);
  const functions = definitions.flatMap((each) =>
    is(each, "ClassDef")
      ? methodsNamed("__init__", each).filter(({ parent }) => parent === each)
      : each,
  );
  return functions.every((each) => is(each, "FunctionDef")) ? functions : [];
}

/** What a call may pass for a parameter, `self` included. */
export function argumentsFor(call: Call, callee: FunctionDef, parameter: Arg): Expression[] {
  const { func } = call;
  const isStatic = callee.decorators.some((each) => fullName(each) === "staticmethod");
  const isUnbound =
    is(func, "Attribute") && dottedName(func.value) === enclosingClass(callee)?.name;
  const isClassMethod = callee.decorators.some((each) => fullName(each) === "classmethod");
  const isBound = is(callee.parent, "ClassDef") && !isStatic && (!isUnbound || isClassMethod);
  const position = callee.args.indexOf(parameter) - (isBound ? 1 : 0);
  if (position < 0) {
    if (is(func, "Attribute") && func.attr === callee.name) return [func.value];
    return callee.name === "__init__" ? [] : [func];
  }
  const given = argumentOf(call, parameter.takes === "position" ? position : null, parameter.name);
  if (given) return [given];
  const isSpread =
    call.args.some((each) => is(each, "Starred")) || call.keywords.some(({ arg }) => !arg);
  if (isSpread || parameter.takes.startsWith("*")) return allArguments(call);
  return parameter.default ? [parameter.default] : [];
}

export const allArguments = (call: Call): Expression[] => [
  ...call.args,
  ...call.keywords.map(({ value }) => value),
];

/** Whether a value is plainly a number, a string or the like. */
export function isImmutable(
  node: Expression,
  knowledge: Knowledge,
  seen = new Set<Node>(),
): boolean {
  const check = (each: Expression): boolean => isImmutable(each, knowledge, seen);
  if (knowledge.isScalar?.(node) || is(node, "Constant", "JoinedStr")) return true;
  if (is(node, "BinOp", "UnaryOp")) return (node.children as Expression[]).every(check);
  if (node.kind === "Attribute") return library.DESCRIPTIONS.has(node.attr);
  if (node.kind === "Subscript") return is(node.value, "Attribute") && node.value.attr === "shape";
  if (node.kind === "Call") {
    const name = calledName(node) ?? "";
    return library.SCALARS.has(name) || name.startsWith("math.");
  }
  if (node.kind !== "Name") return false;
  const definitions = reachingDefinitions(node.id, node);
  return (
    definitions.length > 0 &&
    definitions.every((definition) => {
      if (seen.has(definition)) return true;
      seen.add(definition);
      const { parent } = definition;
      if (definition.kind === "arg") {
        return /^(?:int|float|str|bool)$/.test(
          (definition.annotation && fullName(definition.annotation)) ?? "",
        );
      }
      if (is(parent, "For", "comprehension")) return calledName(parent.iter) === "range";
      const value = is(parent, "AugAssign") ? parent.value : assignedValue(definition);
      return !!value && check(value);
    })
  );
}

/** What a target is given, and how many items deep in that it lies. */
export function sourceOf(target: Node): [Expression, number] | null {
  const { parent } = target;
  const value = assignedValue(target);
  if (value) return [value, 0];
  if (is(parent, "For", "comprehension") && parent.target === target) return [parent.iter, 1];
  if (is(parent, "withitem") && parent.optionalVars === target) return [parent.contextExpr, 0];
  if (!is(parent, "Tuple", "List", "Starred") || parent.ctx !== "store") return null;
  const source = sourceOf(parent);
  if (!source || parent.kind === "Starred") return source && [source[0], source[1] - 1];
  const [whole, depth] = source;
  const position = parent.children.indexOf(target);
  const isPlain = (parts: Node[]): boolean =>
    parts.length === parent.elts.length && !parts.some((each) => is(each, "Starred"));
  if (!isPlain(parent.elts)) return [whole, depth + 1];
  if (depth === 0 && is(whole, "Tuple", "List") && isPlain(whole.elts))
    return [whole.elts[position], 0];
  if (depth === 1 && is(whole, "Call")) {
    const name = calledName(whole);
    if (name === "zip" && isPlain(whole.args)) return [whole.args[position], 1];
    if (name === "enumerate" && whole.args[0]) return position === 0 ? null : [whole.args[0], 1];
  }
  return [whole, depth + 1];
}

/** What a change to a value, `start` items deep, may change. */
export function referencesOf(
  root: Expression,
  start: number,
  knowledge: Knowledge,
  rootAttributes: string[] = [],
): Reference[] {
  const found: Reference[] = [];
  const seen = new Map<Node, Set<string>>();

  function follow(node: Expression, wanted: number, attributes: string[] = []): void {
    const depth = Math.min(wanted, DEEP);
    const state = `${depth} ${attributes}`;
    if (depth < 0 || attributes.length > DEEP || seen.get(node)?.has(state)) return;
    seen.set(node, (seen.get(node) ?? new Set<string>()).add(state));
    if (attributes.length === 0 && isImmutable(node, knowledge)) return;
    const shallower = depth === DEEP ? DEEP : depth - 1;
    // An attribute of an item is somewhere inside that item.
    const inner = depth + attributes.length;
    if (node.kind === "Name") followName(node, depth, attributes);
    else if (node.kind === "Attribute") {
      follow(
        node.value,
        depth,
        library.VIEW_ATTRIBUTES.has(node.attr) ? attributes : [node.attr, ...attributes],
      );
    } else if (is(node, "Subscript", "Starred")) follow(node.value, inner + 1);
    else if (node.kind === "Call") followCall(node, inner);
    else if (node.kind === "IfExp")
      for (const each of [node.body, node.orelse]) follow(each, depth, attributes);
    else if (node.kind === "BoolOp")
      for (const each of node.values) follow(each, depth, attributes);
    else if (is(node, "NamedExpr", "Await")) follow(node.value, depth, attributes);
    else if (is(node, "List", "Tuple", "Set"))
      for (const each of node.elts) follow(each, shallower);
    else if (node.kind === "Dict") for (const each of node.values) follow(each, shallower);
    else if (isComprehension(node))
      follow(node.kind === "DictComp" ? node.value : node.elt, shallower);
    else if (node.kind === "Lambda")
      for (const each of descendants(node.body, "Name")) follow(each, DEEP);
    else if (node.kind === "BinOp") {
      for (const each of [node.left, node.right])
        if (is(each, "List", "Tuple")) follow(each, depth);
    }
  }

  function followName(node: Name, depth: number, attributes: string[]): void {
    const variable = variableOf(node.id, node);
    const definitions = reachingDefinitions(node.id, node);
    found.push({
      variable,
      attributes,
      depth,
      isArgument: definitions.some((each) => is(each, "arg")),
    });
    for (const definition of definitions) {
      const source = sourceOf(definition);
      if (source?.[1] === 0) follow(source[0], depth, attributes);
      else if (source) follow(source[0], depth + attributes.length + source[1]);
    }
    // What was stored in it, or in one of its attributes.
    const path = [node.id, ...attributes].join(".");
    for (const use of variable.uses) {
      const holder = [use, ...ancestors(use)].find((each) => dottedName(each) === path);
      if (!holder) continue;
      const { parent } = holder;
      const stored = holder !== use && assignedValue(holder);
      if (stored) follow(stored, depth);
      const call = parent?.parent;
      const isAdded =
        is(parent, "Attribute") &&
        /^(?:append|add|insert|extend)/.test(parent.attr) &&
        is(call, "Call");
      const item = isAdded
        ? call.args.at(-1)
        : is(parent, "Subscript") && parent.value === holder && assignedValue(parent);
      if (item && depth > 0) follow(item, depth === DEEP ? DEEP : depth - 1);
    }
  }

  function followCall(call: Call, depth: number): void {
    const { func } = call;
    const name = calledName(call);
    const callees = functionsOf(func, knowledge);
    const followAll = (wanted: number): void =>
      allArguments(call).forEach((each) => follow(each, wanted));
    const out = argumentOf(call, library.OUT_POSITIONS.get(name ?? "") ?? null, "out");
    if (out) follow(out, depth);
    if (callees.length > 0) for (const callee of callees) followResult(call, callee, depth);
    else if (name && library.VIEWS.has(name)) followAll(depth);
    else if (name && (library.COLLECTORS.has(name) || library.ZIPPERS.has(name))) {
      if (depth > 0) followAll(depth);
    } else if (name && /^(?:min|max|next|heapq\.heappop|random\.choice|tqdm\.tqdm)$/.test(name))
      followAll(depth + 1);
    else if (name && (library.isPureFunction(name) || library.outsideEffect(name))) {
      if (argumentOf(call, null, "copy")) followAll(depth);
    } else if (func.kind !== "Attribute" || name) followAll(DEEP);
    else if (library.VIEW_METHODS.has(func.attr) || argumentOf(call, null, "copy"))
      follow(func.value, depth);
    else if (library.ITEM_METHODS.has(func.attr)) follow(func.value, depth + 1);
    else if (/^(?:copy|values|items)$/.test(func.attr)) {
      if (depth > 0) follow(func.value, depth);
    } else if (!library.PURE_METHODS.has(func.attr) && !library.RANDOM_METHODS.has(func.attr)) {
      follow(func.value, DEEP);
      followAll(DEEP);
    }
  }

  function followResult(call: Call, callee: FunctionDef, depth: number): void {
    if (callee.name === "__init__" && depth > 0)
      for (const each of allArguments(call)) follow(each, DEEP);
    for (const result of descendants(callee, "Return", "Yield", "YieldFrom")) {
      if (result.value && enclosingFunction(result) === callee) follow(result.value, depth);
    }
    for (const reference of found.filter(
      (each) => each.isArgument && each.variable.scope === callee,
    )) {
      const parameter = callee.args.find(({ name }) => name === reference.variable.name)!;
      for (const each of argumentsFor(call, callee, parameter))
        follow(each, reference.depth, reference.attributes);
    }
  }

  follow(root, start, rootAttributes);
  return found;
}
