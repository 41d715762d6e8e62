/** Which variable a name stands for, and where it is set and read. */
import { ancestors, blockOf, contains, descendants, enclosingLoops, is } from "./query";
import { isComprehension, isStatement, moduleOf, repeatedPart } from "./query";
import type { Comprehension, Expression, Module, Node, NodeOf, Statement } from "./tree";
import { BUILTINS, RESERVED } from "./vocabulary";

export type Scope = NodeOf<"Module" | "FunctionDef" | "Lambda" | "ClassDef"> | Comprehension;

/** What sets or deletes a variable. A `Name` is a target, whose parent says more. */
export type Definition = NodeOf<
  "Name" | "arg" | "alias" | "FunctionDef" | "ClassDef" | "ExceptHandler" | "Opaque"
>;

export interface Variable {
  name: string;
  scope: Scope;
  /** None for a builtin, or what `import *` brought. */
  definitions: Definition[];
  /** The target of `+=` or `del` is a use as well as a definition. */
  uses: NodeOf<"Name" | "Opaque">[];
}

/** The scope in which a node is evaluated. Defaults and a first iterable belong to the outer one. */
export function scopeOf(node: Node): Scope {
  let child = node;
  for (let above = node.parent; above; child = above, above = above.parent) {
    if (is(above, "FunctionDef", "ClassDef") && isStatement(child)) return above;
    if (is(above, "Lambda") && child === above.body) return above;
    if (is(above, "FunctionDef", "Lambda") && node === child && is(node, "arg")) return above;
    if (isComprehension(above) && !contains(above.generators[0].iter, node)) return above;
  }
  return child as Module;
}

/** The same, but past comprehensions, which run where they stand. */
export function frameOf(node: Node): Scope {
  const scope = scopeOf(node);
  return isComprehension(scope) ? frameOf(scope) : scope;
}

function namesBound(node: Node): string[] {
  if (node.kind === "Name") return node.ctx === "load" ? [] : [node.id];
  if (node.kind === "alias") return [node.asname ?? node.name.split(".")[0]];
  return is(node, "arg", "FunctionDef", "ClassDef", "ExceptHandler") && node.name
    ? [node.name]
    : [];
}

/** For each scope, its own variables, and the names that it declares to be another's. */
type Table = Map<Scope, Map<string, Variable | "Global" | "Nonlocal">>;
const tables = new WeakMap<Module, Table>();

function entriesOf(table: Table, scope: Scope): Map<string, Variable | "Global" | "Nonlocal"> {
  if (!table.has(scope)) table.set(scope, new Map());
  return table.get(scope)!;
}

function declare(table: Table, name: string, scope: Scope): Variable {
  const variable = { name, scope, definitions: [], uses: [] };
  entriesOf(table, scope).set(name, variable);
  return variable;
}

function lookUp(table: Table, name: string, start: Scope): Variable {
  for (let scope = start; ;) {
    const entry =
      scope === start || scope.kind !== "ClassDef" ? table.get(scope)?.get(name) : undefined;
    if (typeof entry === "object") return entry;
    if (scope.kind === "Module") return declare(table, name, scope);
    scope = entry === "Global" ? moduleOf(scope) : scopeOf(scope);
  }
}

function tableOf(module: Module): Table {
  const known = tables.get(module);
  if (known) return known;
  const table: Table = new Map();
  const nodes = descendants(module);
  const home = (node: Node): Scope =>
    is(node.parent, "NamedExpr") && node.parent.target === node ? frameOf(node) : scopeOf(node);
  for (const node of nodes) {
    if (is(node, "Global", "Nonlocal") && scopeOf(node) !== module) {
      for (const name of node.names) entriesOf(table, scopeOf(node)).set(name, node.kind);
    }
    for (const name of namesBound(node)) {
      if (!table.get(home(node))?.has(name)) declare(table, name, home(node));
    }
  }
  for (const node of nodes) {
    const variable = (name: string): Variable => lookUp(table, name, home(node));
    for (const name of new Set(node.kind === "Opaque" ? node.binds : namesBound(node))) {
      variable(name).definitions.push(node as Definition);
    }
    if (node.kind === "Opaque")
      for (const name of new Set(node.words)) variable(name).uses.push(node);
    else if (node.kind === "Name" && (node.ctx !== "store" || is(node.parent, "AugAssign"))) {
      variable(node.id).uses.push(node);
    }
  }
  tables.set(module, table);
  return table;
}

/** What a name means where a node stands. The same variable is always the same object. */
export const variableOf = (name: string, at: Node): Variable =>
  lookUp(tableOf(moduleOf(at)), name, scopeOf(at));

/** The variables that a node itself sets, such as a target, an import's alias or a `def`. */
export const variablesBound = (node: Node): Variable[] =>
  namesBound(node).map((name) => variableOf(name, node));

/** The value of `name = value`, `name: type = value` or `name := value`, given that name. */
export function assignedValue(definition: Node): Expression | null {
  const { parent } = definition;
  if (is(parent, "Assign"))
    return parent.targets.some((each) => each === definition) ? parent.value : null;
  return is(parent, "AnnAssign", "NamedExpr") && parent.target === definition ? parent.value : null;
}

/** The last definition that is sure to have run before a node, in the node's own function. */
function dominator(variable: Variable, at: Node): Definition | undefined {
  const frame = frameOf(at);
  const path = [at, ...ancestors(at)];
  return variable.definitions.findLast((definition) => {
    if (definition.from >= at.from || definition.kind !== "Name" || frameOf(definition) !== frame) {
      return false;
    }
    const owner = ancestors(definition).find((each) => !is(each, "Tuple", "List", "Starred"))!;
    if (owner.kind === "For") return contains(owner.body, at);
    if (owner.kind === "withitem") return contains((owner.parent as NodeOf<"With">).body, at);
    if (!is(owner, "Assign", "AnnAssign") || !owner.value) return false;
    return blockOf(owner).some((later) => later.from >= owner.to && path.includes(later));
  });
}

/** The definitions whose value a name may have where a node stands. */
export function reachingDefinitions(name: string, at: Node): Definition[] {
  const variable = variableOf(name, at);
  const last = dominator(variable, at);
  const frame = frameOf(at);
  if (!last && variable.scope !== frame) return variable.definitions;
  const loops = enclosingLoops(at).filter((loop) => !last || !contains(loop, last));
  return variable.definitions.filter((definition) => {
    if (frameOf(definition) !== frame || contains(loops, definition)) return true;
    const isPending = is(definition.parent, "Assign") && contains(definition.parent, at);
    return definition.from >= (last?.from ?? 0) && definition.from < at.from && !isPending;
  });
}

/** The value of the one assignment that can have set a name. What that read may have changed since. */
export function valueOf(node: Node): Expression | null {
  const definitions = node.kind === "Name" ? reachingDefinitions(node.id, node) : [];
  return definitions.length === 1 ? assignedValue(definitions[0]) : null;
}

/** Whether the value that a name has after a statement may be read in this file. */
export function isReadAfter(name: string, statement: Statement): boolean {
  const variable = variableOf(name, statement);
  const frame = frameOf(statement);
  const isExposed = ["locals", "globals", "vars", "eval", "exec"].some((spy) =>
    variableOf(spy, statement).uses.some(
      (use) =>
        is(use.parent, "Call") &&
        use.parent.func === use &&
        contains(variable.scope, use) &&
        (spy !== "vars" || use.parent.args.length === 0),
    ),
  );
  if (isExposed || frame.kind === "ClassDef") return true;
  const loops = enclosingLoops(statement);
  return variable.uses.some((use) => {
    const isLazy = ancestors(use).some(
      (each) => is(each, "GeneratorExp") && !is(each.parent, "Call"),
    );
    if (variable.scope !== frame || frameOf(use) !== frame || isLazy) return true;
    const last = dominator(variable, use);
    if (use.to > statement.to) return !last || last.from < statement.to;
    const loop = loops.find((each) => contains(repeatedPart(each), use));
    return !!loop && !(last && contains(loop, last));
  });
}

/** A name that the file does not mention: `wanted`, or else `wanted_2` and so on. */
export function freshName(at: Node, wanted: string, taken: Iterable<string> = []): string {
  const module = moduleOf(at);
  const used = new Set([...taken, ...RESERVED, ...BUILTINS]);
  for (const entries of tableOf(module).values()) {
    for (const [name, entry] of entries) {
      if (typeof entry !== "object" || entry.definitions.length + entry.uses.length > 0)
        used.add(name);
    }
  }
  let name = wanted;
  for (let count = 2; used.has(name); count++) name = `${wanted}_${count}`;
  return name;
}
