/** What a name from a library is called in full. */
import { isListed } from "./library";
import { descendants, is, moduleOf } from "./query";
import { assignedValue, variableOf, type Definition } from "./scopes";
import type { Expression, Module, Node, NodeOf } from "./tree";
import { BUILTINS } from "./vocabulary";

/** How many assignments such as `inv = np.linalg.inv` are followed. */
const MAX_HOPS = 4;

/**
 * As in "numpy.linalg.inv", however it was imported, or "len" for a builtin. Null for what the file
 * itself defines, and where it is not certain.
 */
export function fullName(node: Node, hops = 0): string | null {
  if (node.kind === "Name") return meaningOf(node.id, node, hops);
  if (node.kind !== "Attribute") return null;
  const owner = fullName(node.value, hops);
  return owner && `${owner}.${node.attr}`.replace(/^builtins\./, "");
}

/** The full name of what a node calls, if it is a call. */
export const calledName = (node: Node | null): string | null =>
  is(node, "Call") ? fullName(node.func) : null;

/** The full name that a plain name would have where a node stands. */
export function meaningOf(name: string, at: Node, hops = 0): string | null {
  const { definitions } = variableOf(name, at);
  if (definitions.length === 0) return undefinedName(name, moduleOf(at));
  const first = definedAs(definitions[0], hops);
  return first && definitions.every((each) => definedAs(each, hops) === first) ? first : null;
}

function definedAs(definition: Definition, hops: number): string | null {
  if (definition.kind !== "alias") {
    const value = hops < MAX_HOPS && assignedValue(definition);
    return value ? fullName(value, hops + 1) : null;
  }
  const { parent, name, asname } = definition;
  if (is(parent, "ImportFrom")) return parent.module.replace(/[^.]$/, "$&.") + name;
  return asname ? name : name.split(".")[0];
}

const starred = new WeakMap<Module, string[]>();

function undefinedName(name: string, module: Module): string | null {
  if (!starred.has(module)) {
    const imports = descendants(module, "ImportFrom").filter(({ names }) => names[0].name === "*");
    starred.set(
      module,
      imports.map((each) => each.module.replace(/^pylab$/, "numpy")),
    );
  }
  const sources = starred.get(module)!;
  if (BUILTINS.has(name)) {
    // Whether NumPy's `import *` brings these depends on its version.
    if (sources.includes("numpy") && /^(?:min|max|round|abs|pow|bool)$/.test(name)) return null;
    const source = sources.findLast(
      (each) => isListed(`${each}.${name}`) || `${each}.${name}` === "math.pow",
    );
    return source ? `${source}.${name}` : name;
  }
  const last = sources.at(-1);
  const isCertain = sources.length === 1 || isListed(`${last}.${name}`);
  return last && isCertain && !name.startsWith("_") ? `${last}.${name}` : null;
}

export interface Bounds {
  /** Null where the call leaves it out. */
  start: Expression | null;
  stop: Expression;
  step: Expression | null;
}

/** Of a loop over `range`, or Numba's `prange`. */
export function rangeOf({ iter }: NodeOf<"For" | "comprehension">): Bounds | null {
  if (iter.kind !== "Call" || !/^(?:range|numba\.prange)$/.test(calledName(iter) ?? ""))
    return null;
  const { args } = iter;
  if (args.length === 0 || args.some(({ kind }) => kind === "Starred")) return null;
  if (args.length === 1) return { start: null, stop: args[0], step: null };
  return { start: args[0], stop: args[1], step: args[2] ?? null };
}
