/** What numbers an expression gives, from the recorded values of the names in it. */
import type { Program } from "../../program/program";
import type { Value } from "../../recording";
import { fullName, rangeOf } from "../../syntax/imports";
import { descendants, is, keyOf, numberOf } from "../../syntax/query";
import { assignedValue, frameOf, reachingDefinitions } from "../../syntax/scopes";
import type { Call, Expression, Node, NodeOf } from "../../syntax/tree";
import { words } from "../../syntax/vocabulary";

const ELEMENTS = ["bool", "int", "float", "complex"] as const;
const HOLDERS = ["python", "numpy", "torch"] as const;

export type Element = (typeof ELEMENTS)[number];

export interface Numeric {
  element: Element;
  /** Empty for one number. Null where a length is not known. */
  shape: (number | null)[];
  /** Python's own integers never overflow, and its numbers print in their own way. */
  holder: (typeof HOLDERS)[number];
}

/** NumPy's names for what works on each element by itself and gives floats, or booleans. */
export const TO_FLOAT = words(`sqrt exp expm1 log log2 log10 log1p sin cos tan arcsin arccos arctan
  arctan2 sinh cosh tanh arcsinh arccosh arctanh hypot fabs copysign radians degrees deg2rad rad2deg`);
export const TO_BOOL = words("isnan isinf isfinite");
/** These keep their arguments' type. */
export const TO_SAME = words(`abs absolute square sign floor ceil rint trunc power minimum maximum
  clip clamp where`);
export const REDUCTIONS = words("sum prod mean std var median min max any all argmin argmax norm");

export const widest = (elements: readonly Element[]): Element =>
  ELEMENTS.findLast((each) => elements.includes(each)) ?? "bool";

export const sizeOf = ({ shape }: Numeric): number =>
  shape.reduce<number>((size, length) => size * (length ?? NaN), 1);

export function elementOfCall(name: string, given: Element): Element {
  if (TO_BOOL.has(name) || /^(?:any|all)$/.test(name)) return "bool";
  if (name.startsWith("arg")) return "int";
  if (/^(?:abs|norm|std|var)/.test(name) && given === "complex") return "float";
  if (TO_FLOAT.has(name) || /^(?:mean|std|var|median|norm)$/.test(name))
    return widest([given, "float"]);
  return name === "sum" ? widest([given, "int"]) : given;
}

const seenIn = new WeakMap<Program, Map<Node, Map<string, Value>>>();

/** By key, for a whole function. */
function valuesAround(program: Program, node: Node): Map<string, Value> {
  const frames = seenIn.get(program) ?? new Map<Node, Map<string, Value>>();
  seenIn.set(program, frames);
  const frame = frameOf(node);
  if (!frames.has(frame)) {
    const mentions = descendants(frame, "Name", "Attribute", "Subscript");
    const entries = mentions.flatMap((each) => {
      const value = frameOf(each) === frame && (program.valueOf(each) ?? program.resultOf(each));
      return value ? [[keyOf(each)!, value] as const] : [];
    });
    frames.set(frame, new Map(entries));
  }
  return frames.get(frame)!;
}

/** A line that seldom runs may never have been looked at, so the rest of its function stands in. */
export const seenValue = (program: Program, node: Node): Value | undefined =>
  program.valueOf(node) ??
  program.resultOf(node) ??
  valuesAround(program, node).get(keyOf(node) ?? "");

const elementNamed = (type: string): Element | undefined =>
  /^(?:numpy\.)?[ub]?(bool|int|float|complex)[\d_]*$/.exec(type)?.[1] as Element | undefined;

function numericOfValue({ kind, type, dtype, shape, length, items }: Value): Numeric | null {
  const isList = kind === "list" || kind === "tuple";
  const types = isList ? (items ?? []) : [dtype ?? type];
  const elements = types.flatMap((each) => elementNamed(each) ?? []);
  if (!/number|array|tensor|list|tuple/.test(kind) || elements.length < Math.max(1, types.length))
    return null;
  // A matrix or a masked array has operators of its own.
  if (kind === "array" && !/\.(?:ndarray|memmap)$/.test(type)) return null;
  const isNumpy = (isList ? types[0] : type).startsWith("numpy.");
  return {
    element: widest(elements),
    shape: shape ?? (isList ? [length ?? null] : []),
    holder: kind === "tensor" ? "torch" : isNumpy ? "numpy" : "python",
  };
}

function joined(parts: readonly (Numeric | null)[]): Numeric | null {
  const known = parts.filter((part) => part !== null);
  if (known.length === 0 || known.length < parts.length) return null;
  return {
    element: widest(known.map(({ element }) => element)),
    shape: known.reduce((a, b) => (b.shape.length > a.shape.length ? b : a)).shape,
    holder: HOLDERS.findLast((each) => known.some(({ holder }) => holder === each))!,
  };
}

const plain = (element: Element): Numeric => ({ element, shape: [], holder: "python" });

export interface Indexing {
  base: Expression;
  indices: Expression[];
}

/** `a[i][j]` is `a[i, j]`, and an entry of a dictionary, `d["u"]`, is a base of its own. */
export function indexingOf(node: NodeOf<"Subscript">): Indexing {
  const indices = is(node.slice, "Tuple") ? node.slice.elts : [node.slice];
  const inner = is(node.value, "Subscript") ? indexingOf(node.value) : null;
  const isApart = (index: Expression): boolean =>
    is(index, "Slice") || (is(index, "Constant") && index.type !== "int");
  return inner && !inner.indices.some(isApart)
    ? { base: inner.base, indices: [...inner.indices, ...indices] }
    : { base: node.value, indices };
}

const MOST_HOPS = 6;

/** Null for what is not made of numbers, and where the evidence does not tell. */
export function numericOf(program: Program, node: Expression, hops = 0): Numeric | null {
  const of = (each: Expression): Numeric | null => numericOf(program, each, hops);
  const value = seenValue(program, node);
  if (value) return numericOfValue(value) ?? nestedList(program, node, value);
  switch (node.kind) {
    case "Constant":
      return elementNamed(node.type) ? plain(elementNamed(node.type)!) : null;
    case "UnaryOp":
      return node.op === "not" ? plain("bool") : of(node.operand);
    case "BinOp": {
      const both = joined([of(node.left), of(node.right)]);
      if (node.op === "@") return both && { ...both, shape: both.shape.slice(1) };
      return node.op === "/" ? joined([both, plain("float")]) : both;
    }
    case "Compare": {
      const sides = joined([node.left, ...node.comparators].map(of));
      return { ...(sides ?? plain("bool")), element: "bool" };
    }
    case "BoolOp":
      return joined(node.values.map(of));
    case "IfExp":
      return joined([of(node.body), of(node.orelse)]);
    case "Attribute": {
      const owner = of(node.value);
      if (/^(?:math|numpy|torch)\.(?:pi|e|tau|inf|nan)$/.test(fullName(node) ?? ""))
        return plain("float");
      if (node.attr === "shape") return { ...plain("int"), shape: [null] };
      if (node.attr === "size") return plain("int");
      if (node.attr === "T") return owner && { ...owner, shape: owner.shape.toReversed() };
      return owner && /^(?:real|imag)$/.test(node.attr) ? { ...owner, element: "float" } : null;
    }
    case "Subscript":
      return picked(node, of);
    case "Call":
      return called(program, node, of);
    case "Name": {
      const definitions = hops < MOST_HOPS ? reachingDefinitions(node.id, node) : [];
      const [first] = definitions;
      if (is(first?.parent, "For", "comprehension") && rangeOf(first.parent)) return plain("int");
      const assigned = definitions.length === 1 && assignedValue(first);
      return assigned ? numericOf(program, assigned, hops + 1) : null;
    }
    default:
      return null;
  }
}

/** The recorder does not look inside a list's rows, but it has seen any row that was indexed. */
function nestedList(program: Program, node: Node, { items, length }: Value): Numeric | null {
  if (!items?.every((each) => each === "list" || each === "tuple")) return null;
  const key = `${keyOf(node)}[`;
  const [, value] =
    [...valuesAround(program, node)].find(([text, { items }]) => text.startsWith(key) && items) ??
    [];
  const row = value && numericOfValue(value);
  return row ? { ...row, shape: [length ?? null, ...row.shape] } : null;
}

type Typer = (node: Expression) => Numeric | null;

function picked(node: NodeOf<"Subscript">, of: Typer): Numeric | null {
  const whole = of(node.value);
  const indices = is(node.slice, "Tuple") ? node.slice.elts : [node.slice];
  if (!whole || indices.length > whole.shape.length) return null;
  const kept: Numeric["shape"] = [];
  for (const [at, index] of indices.entries()) {
    if (is(index, "Constant") && index.type !== "int") return null;
    if (!is(index, "Slice")) kept.push(...(of(index)?.shape ?? []));
    else if (index.children.length === 0) kept.push(whole.shape[at]);
    else kept.push(index.lower ? null : Math.max(0, numberOf(index.upper) ?? 0) || null);
  }
  return { ...whole, shape: [...kept, ...whole.shape.slice(indices.length)] };
}

function called(program: Program, call: Call, of: Typer): Numeric | null {
  const { func, args, keywords } = call;
  const definition = program.definitionOf(func);
  const result = definition && program.callsOf(definition)?.result;
  if (result) return numericOfValue(result);
  const full = fullName(func) ?? "";
  if (/^(?:len|int|math\.(?:floor|ceil|factorial|comb))$/.test(full)) return plain("int");
  if (full === "round" && args.length === 1) return plain("int");
  if (full === "float" || full.startsWith("math.")) return plain("float");
  const method = !full && is(func, "Attribute") ? func : null;
  const name = method?.attr ?? full.slice(full.lastIndexOf(".") + 1);
  const given = joined((method ? [method.value, ...args] : args).map(of));
  if (!given || keywords.length > 0) return null;
  if (name === "item") return plain(given.element);
  const holder = full.startsWith("numpy.") ? "numpy" : given.holder;
  const element = elementOfCall(name, given.element);
  const isReduced = REDUCTIONS.has(name) && (args.length === (method ? 0 : 1) || full === name);
  if (isReduced || (name === "dot" && given.shape.length === 1))
    return { element, holder, shape: [] };
  const isMapped = [TO_FLOAT, TO_BOOL, TO_SAME].some((names) => names.has(name));
  return isMapped ? { element, holder, shape: given.shape } : null;
}
