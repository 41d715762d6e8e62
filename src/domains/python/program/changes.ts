/**
 * Where in the whole program an object may be changed in place. It follows values through arguments,
 * results and imports, and takes all attributes of one name for the same.
 */
import { allArguments, argumentsFor, DEEP, isImmutable, sourceOf } from "../syntax/aliases";
import { calledName, fullName } from "../syntax/imports";
import * as library from "../syntax/library";
import { argumentOf, blockOf, contains, descendants, dottedName } from "../syntax/query";
import { enclosingFunction, enclosingLoops, is, isComprehension } from "../syntax/query";
import { ancestors, isStatement, moduleOf, same, statementOf } from "../syntax/query";
import { assignedValue, frameOf, reachingDefinitions, variableOf } from "../syntax/scopes";
import type { Call, Expression, FunctionDef, Node, NodeOf } from "../syntax/tree";
import { calleesOf, callSitesOf, functionsIn, functionsReached } from "./callers";
import { modulesOf, perProgram } from "./callers";
import type { Program } from "./program";

interface Sources {
  /** Every expression that the value may have passed through. */
  passed: Set<Node>;
  /** Those that may have made it. */
  origins: Set<Node>;
}

export interface Change extends Sources {
  node: Node;
  /** What it changes. */
  target: Expression;
}

const attributesIn = perProgram((program) => descendants(modulesOf(program), "Attribute"));

/** What is put into a container where it is mentioned. */
function storedIn(holder: Node): Expression | null {
  const { parent } = holder;
  if (is(parent, "Subscript")) return parent.value === holder ? assignedValue(parent) : null;
  const isAdding = is(parent, "Attribute") && /^(?:append|add|insert|setdefault)/.test(parent.attr);
  return isAdding && is(parent.parent, "Call") ? (parent.parent.args.at(-1) ?? null) : null;
}

/** Of a value itself (depth 0), or of its items some levels deep. */
function sourcesOf(program: Program, root: Expression, depths: number[]): Sources {
  const seen = new Map<Node, Set<number>>();
  const origins = new Set<Node>();
  const each = (nodes: (Expression | null)[], depth: number): void =>
    nodes.forEach((node) => node && follow(node, depth));

  function follow(node: Expression, wanted: number): void {
    const depth = Math.min(wanted, DEEP);
    if (depth < 0 || seen.get(node)?.has(depth) || isImmutable(node, program.knowledge)) return;
    seen.set(node, (seen.get(node) ?? new Set<number>()).add(depth));
    const items = itemsOf(node);
    if (items) {
      if (depth === 0) origins.add(node);
      each(items, depth - 1);
    } else if (is(node, "Name")) {
      for (const definition of reachingDefinitions(node.id, node)) followBack(definition, depth);
      followStores(variableOf(node.id, node).uses, depth);
    } else if (is(node, "Attribute")) followAttribute(node, depth);
    else if (is(node, "Subscript", "Starred")) follow(node.value, depth + 1);
    else if (is(node, "IfExp")) each([node.body, node.orelse], depth);
    else if (is(node, "BoolOp")) each(node.values, depth);
    else if (is(node, "NamedExpr")) follow(node.value, depth);
    else if (is(node, "Call")) followCall(node, depth);
    else origins.add(node);
  }

  function followStores(mentions: Node[], depth: number): void {
    // An array copies what it is given.
    if (!mentions.some((mention) => program.valueOf(mention)?.shape))
      each(mentions.map(storedIn), depth - 1);
  }

  function followBack(definition: Node, depth: number): void {
    const { parent } = definition;
    const source = sourceOf(definition);
    if (source) follow(source[0], depth + source[1]);
    else if (is(definition, "alias")) followGlobal(definition.name, depth);
    else if (is(definition, "arg") && is(parent, "FunctionDef")) {
      origins.add(definition);
      for (const call of callSitesOf(program, parent))
        each(argumentsFor(call, parent, definition), depth);
    }
  }

  function followGlobal(name: string, depth: number): void {
    for (const module of modulesOf(program))
      for (const definition of variableOf(name, module).definitions)
        if (is(definition, "Name")) followBack(definition, depth);
  }

  function followAttribute(node: NodeOf<"Attribute">, depth: number): void {
    if (library.VIEW_ATTRIBUTES.has(node.attr)) return follow(node.value, depth);
    if (fullName(node)) return followGlobal(node.attr, depth);
    const namesakes = attributesIn(program).filter(({ attr }) => attr === node.attr);
    const stores = namesakes.filter(({ ctx }) => ctx === "store");
    origins.add(namesakes[0]);
    for (const store of stores) followBack(store, depth);
    followStores(namesakes, depth);
    for (const getter of functionsIn(program))
      if (getter.name === node.attr && getter.decorators.length > 0) each(resultsOf(getter), depth);
    // A table's column, or a dataclass's field.
    if (stores.length === 0) follow(node.value, depth + 1);
  }

  function followCall(call: Call, depth: number): void {
    const name = calledName(call) ?? "";
    const method = !name && is(call.func, "Attribute") ? call.func : null;
    const callees = calleesOf(program, call.func);
    if (callees.length > 0 && callees[0].name !== "__init__")
      return each(callees.flatMap(resultsOf), depth);
    origins.add(call);
    const isCollection = library.COLLECTORS.has(name) || library.ZIPPERS.has(name);
    if (library.VIEWS.has(name) || (isCollection && depth > 0)) each(call.args, depth);
    else if (!method) each(library.isPureFunction(name) ? [] : allArguments(call), depth - 1);
    else if (library.VIEW_METHODS.has(method.attr)) follow(method.value, depth);
    else if (library.ITEM_METHODS.has(method.attr)) follow(method.value, depth + 1);
    else if (/^(?:values|items)$/.test(method.attr) && depth > 0) follow(method.value, depth);
  }

  for (const depth of depths) follow(root, depth);
  return { passed: new Set(seen.keys()), origins };
}

/** Of a container that is written out. */
function itemsOf(node: Expression): Expression[] | null {
  if (is(node, "List", "Tuple", "Set")) return node.elts;
  if (is(node, "Dict")) return node.values;
  if (is(node, "DictComp")) return [node.value];
  return isComprehension(node) ? [node.elt] : null;
}

export const resultsOf = (definition: FunctionDef): Expression[] =>
  descendants(definition.body, "Return", "Yield").flatMap((each) =>
    each.value && enclosingFunction(each) === definition ? each.value : [],
  );

function targetsOf(program: Program, node: Node): Expression[] {
  if (is(node, "Subscript")) return node.ctx === "load" ? [] : [node.value];
  if (is(node, "AugAssign")) {
    const { target } = node;
    const isElement = is(target, "Subscript") && program.valueOf(target.value)?.shape;
    return isElement ? [] : [target];
  }
  if (!is(node, "Call") || calleesOf(program, node.func).length > 0) return [];
  const name = calledName(node);
  const method = !name && is(node.func, "Attribute") ? node.func : null;
  const keywords = node.keywords.map(({ arg }) => arg ?? "");
  const changesFirst =
    library.MUTATORS.has(name ?? "") ||
    (name ?? method?.attr)?.endsWith("shuffle") ||
    keywords.some((keyword) => keyword.startsWith("overwrite_"));
  const changesOwner =
    method &&
    (library.MUTATING_METHODS.has(method.attr) ||
      /[^_]_$/.test(method.attr) ||
      keywords.includes("inplace"));
  return [
    changesFirst && node.args[0],
    changesOwner && method.value,
    argumentOf(node, library.OUT_POSITIONS.get(name ?? "") ?? null, "out"),
  ].filter((target) => !!target);
}

const changesIn = perProgram((program): Change[] =>
  descendants(modulesOf(program), "Subscript", "AugAssign", "Call").flatMap((node) =>
    targetsOf(program, node).map((target) => ({
      node,
      target,
      ...sourcesOf(program, target, [0]),
    })),
  ),
);

/** The changes to what an expression gave, or to a part of that. */
export const changesToResult = (program: Program, node: Expression): Change[] =>
  changesIn(program).filter(({ passed }) => passed.has(node));

/** The changes, earlier or later and under any name, to what an expression holds. */
export function changesTo(program: Program, node: Expression, depths = [0, 1, 2]): Change[] {
  const origins = [...sourcesOf(program, node, depths).origins];
  return changesIn(program).filter((change) => origins.some((each) => change.origins.has(each)));
}

/** Whether a statement that builds a variable of its function can run between two runs of a node. */
function mayComeBetween(
  program: Program,
  builder: Node,
  variable: Expression | null,
  node: Node,
): boolean {
  const frame = frameOf(builder);
  const owner = enclosingFunction(node);
  const reaches = (statement: Node): boolean =>
    !is(statement, "FunctionDef", "ClassDef") &&
    (descendants(statement).includes(node) ||
      (!!owner && functionsReached(program, statement).has(owner)));
  const fresh = is(variable, "Name") ? reachingDefinitions(variable.id, builder) : [];
  // What a loop makes anew in each trip is another object.
  const loops = enclosingLoops(builder).filter(
    (loop) => fresh.length === 0 || !fresh.every((definition) => contains(loop, definition)),
  );
  if (loops.some(reaches) || (is(builder, "For", "While") && reaches(builder))) return true;
  const since = Math.min(...fresh.map(({ from }) => from), builder.from);
  const around = [builder, ...ancestors(builder)]
    .filter(isStatement)
    .filter((statement) => frameOf(statement) === frame)
    .flatMap((statement) => blockOf(statement).filter((each) => each !== statement))
    .filter((statement) => (fresh.length === 0 || statement.to > since) && reaches(statement));
  const isBefore = around.some(({ from }) => from < builder.from);
  // The caller may go on to use it.
  return (
    isBefore && (frame !== moduleOf(builder) || around.some(({ from }) => from > builder.from))
  );
}

function rootOf(node: Expression): Expression {
  const isPart =
    is(node, "Subscript") || (is(node, "Attribute") && library.VIEW_ATTRIBUTES.has(node.attr));
  return isPart ? rootOf(node.value) : node;
}

export const isInConstructor = (node: Node): boolean =>
  /^__(?:post_)?init__$/.test(enclosingFunction(node)?.name ?? "");

/** Those changes to what `value` holds that are not just part of building it, before `value` is read. */
export function laterChangesTo(program: Program, value: Expression, depths?: number[]): Change[] {
  return changesTo(program, value, depths).filter(({ node, target, origins }) => {
    const root = rootOf(target);
    const isOwn = is(root, "Attribute")
      ? isInConstructor(node)
      : is(root, "Name") &&
        variableOf(root.id, root).scope === frameOf(node) &&
        [...origins].every((origin) => !is(origin, "arg", "Attribute"));
    return !isOwn || mayComeBetween(program, statementOf(node), root, value);
  });
}

/** What sets a variable, from another file too, or any attribute of a name. */
export function settersOf(program: Program, node: NodeOf<"Name" | "Attribute">): Node[] {
  const name = is(node, "Name") ? node.id : node.attr;
  const stores = attributesIn(program).filter(({ attr, ctx }) => attr === name && ctx !== "load");
  if (is(node, "Attribute")) {
    const globals = fullName(node)
      ? modulesOf(program).flatMap((module) => variableOf(name, module).definitions)
      : [];
    return [...stores, ...globals.filter((each) => !is(frameOf(each), "Module"))];
  }
  const { definitions, scope } = variableOf(name, node);
  return [
    ...definitions,
    ...(is(scope, "Module") ? stores.filter((store) => fullName(store)) : []),
  ];
}

/** Whether a variable outside its function, or an attribute, may be set between two readings. */
export function isSetLater(program: Program, node: NodeOf<"Name" | "Attribute">): boolean {
  return settersOf(program, node).some((setter) => {
    const isAtHome = is(node, "Name")
      ? !is(setter, "Attribute") && frameOf(setter) === variableOf(node.id, node).scope
      : isInConstructor(setter);
    return !isAtHome || mayComeBetween(program, statementOf(setter), null, node);
  });
}

/** The item of `holder.append(item)`, if that is what a change is. */
export function appendedBy({ node }: Pick<Change, "node">, holder?: Expression): Expression | null {
  if (!is(node, "Call") || !is(node.func, "Attribute") || node.func.attr !== "append") return null;
  return !holder || same(node.func.value, holder) ? (node.args[0] ?? null) : null;
}

/** As a finding may show it: "self.rows", or "rows" for `rows[k]`. */
export const nameOf = (node: Node): string | null =>
  dottedName(node) ?? (is(node, "Subscript", "Attribute") ? nameOf(node.value) : null);
