/** A value of a loop's body, for all the trips at once: an array with an axis for each loop. */
import type { Program } from "../../../program/program";
import type { Edit } from "../../../syntax/edit";
import { spell } from "../../../syntax/spell";
import { operand } from "../../../syntax/substitute";
import type { Expression, Node } from "../../../syntax/tree";
import { constantOf, formatLinear, plus, ZERO, type Linear } from "../linear";
import { widest, type Element } from "../numeric";
import { refuse } from "../obstacle";

export interface Axis {
  /** The variable that counts its trips, if there is one. */
  counter: string | null;
  start: Linear;
  stop: Linear;
  step: number;
  depth: number;
  /** The counter is needed as an array of its own. */
  isCounted?: boolean;
  /** Of a comprehension, where no statement can give that array a name. */
  isInline?: boolean;
}

/** The axis of a value that was a short vector already, such as a row. */
export const ROW: Axis = { counter: null, start: ZERO, stop: ZERO, step: 1, depth: Infinity };

export interface Vector {
  code: string;
  /** In the order that the array has them. With no loop's axis, it is the same in every trip. */
  axes: Axis[];
  element: Element;
  /** In the loop it was one of Python's own numbers. */
  isNative: boolean;
  /** It may share its memory with another variable. */
  isView?: boolean;
  /** `code` is this array with these slices and single indices, so that more can be added. */
  slicing?: { base: string; parts: { code: string; isSlice: boolean }[] };
}

/** What one rewrite gathers as it goes. */
export interface Job {
  program: Program;
  at: Node;
  library: "numpy" | "torch";
  /** A tensor of the loop, whose type and device new ones take. */
  model?: string;
  imports: Edit[];
  newNames: string[];
  /** Arithmetic now runs on elements that a condition had kept from it. */
  mayWarn: boolean;
  /** The calls that draw random numbers, and the whole draws that stand for them. */
  draws: Map<Node, Vector>;
}

export interface Scope {
  job: Job;
  axes: Axis[];
  /** What the loop has set so far. `under` is the mask at the first assignment. */
  names: Map<string, Vector & { under?: Vector | null }>;
  /** What may still hold a value from an earlier trip. */
  unset: Set<string>;
  /** The trips for which the code runs. */
  mask: Vector | null;
  /** A condition on indices may be keeping them inside their arrays. */
  isGuarded: boolean;
  /** How many calls deep the code is, where a function is written out in the place of its call. */
  inlined?: number;
}

export type Translate = (node: Expression, scope: Scope) => Vector;

export const varies = ({ axes }: Vector): boolean => axes.some((axis) => axis !== ROW);

export function named(job: Job, member: string, library: string = job.library): string {
  const { text, edits } = spell(`${library}.${member}`, job.at);
  job.imports.push(...edits);
  return text;
}

export const member = (code: string, rest: string): string =>
  `${operand(code, ".", "left")}${rest}`;

export function formatSlicing({ base, parts }: NonNullable<Vector["slicing"]>): string {
  const kept = parts.slice(0, parts.findLastIndex(({ code }) => code !== ":") + 1);
  const shown = kept.length > 0 ? parts : kept;
  return shown.length > 0 ? `${base}[${shown.map(({ code }) => code).join(", ")}]` : base;
}

/** Code for a value that broadcasts against an array with these axes, which include its own. */
export function aligned(vector: Vector, axes: readonly Axis[], job: Job): string {
  const order = axes.filter((axis) => vector.axes.includes(axis));
  const moves = order.map((axis) => vector.axes.indexOf(axis));
  let { code, slicing } = vector;
  if (moves.some((from, to) => from !== to)) {
    const method = job.library === "torch" ? "permute" : "transpose";
    code = member(code, moves.length === 2 ? ".T" : `.${method}(${moves.join(", ")})`);
    slicing = undefined;
  }
  const spanned = axes.slice(axes.indexOf(order[0]));
  if (order.length === 0 || spanned.length === order.length) return code;
  const rest = slicing ? [...slicing.parts] : [];
  const parts = spanned.flatMap((axis) => {
    if (!order.includes(axis)) return "None";
    const upToSlice = rest.splice(0, rest.findIndex(({ isSlice }) => isSlice) + 1);
    return upToSlice.length > 0 ? upToSlice.map((part) => part.code) : ":";
  });
  return member(
    slicing?.base ?? code,
    `[${[...parts, ...rest.map((part) => part.code)].join(", ")}]`,
  );
}

export function axesOf(vectors: readonly Pick<Vector, "axes">[]): Axis[] {
  const all = [...new Set(vectors.flatMap(({ axes }) => axes))];
  const whole = vectors.find(({ axes }) => axes.length === all.length);
  return whole?.axes ?? all.toSorted((a, b) => a.depth - b.depth);
}

/** An operation on each element of some values. */
export function mapped(
  vectors: readonly Vector[],
  job: Job,
  write: (codes: string[]) => string,
  element = widest(vectors.map((each) => each.element)),
): Vector {
  const axes = axesOf(vectors);
  const code = write(vectors.map((each) => aligned(each, axes, job)));
  return { code, axes, element, isNative: vectors.every(({ isNative }) => isNative) };
}

export const literal = (code: string, element: Element = "int"): Vector => ({
  code,
  axes: [],
  element,
  isNative: true,
});

export function chosen(mask: Vector, yes: Vector, no: Vector, job: Job): Vector {
  // PyTorch would make single-precision numbers of two of Python's.
  if (job.library === "torch" && [yes, no].every(({ isNative, axes }) => isNative && !axes.length))
    if (widest([yes.element, no.element]) === "float") refuse("chooses between plain numbers");
  const write = (codes: string[]): string => `${named(job, "where")}(${codes.join(", ")})`;
  const result = mapped([mask, yes, no], job, write, widest([yes.element, no.element]));
  return { ...result, isNative: yes.isNative && no.isNative };
}

export const binary = (
  left: Vector,
  op: "+" | "-" | "*" | "&" | "|",
  right: Vector,
  job: Job,
): Vector =>
  mapped([left, right], job, ([a, b]) => `${operand(a, op, "left")} ${op} ${operand(b, op)}`);

export const negated = (mask: Vector): Vector => ({
  ...literal(
    varies(mask) ? `~${operand(mask.code, "~")}` : `not ${operand(mask.code, "not")}`,
    "bool",
  ),
  axes: mask.axes,
});

/** A bound that may be negative where the loop is empty would count from the end. */
export function formatBound(bound: Linear, slack = 0): string {
  const mayBeNegative = [...bound].some(([code, coefficient]) => coefficient < (code ? 0 : -slack));
  return mayBeNegative ? `max(${formatLinear(bound)}, 0)` : formatLinear(bound);
}

export function formatRange({ start, stop, step }: Axis): string {
  const bounds = constantOf(start) === 0 && step === 1 ? [stop] : [start, stop];
  return [...bounds.map(formatLinear), ...(step === 1 ? [] : [step])].join(", ");
}

export const lengthOf = (axis: Axis): string =>
  axis.step === 1
    ? formatBound(plus(axis.stop, axis.start, -1))
    : `len(range(${formatRange(axis)}))`;

/** With exactly these axes, repeated along those that it lacks. */
export function spread(vector: Vector, axes: Axis[], job: Job): Vector {
  if (axes.includes(ROW) !== vector.axes.includes(ROW)) refuse("mixes numbers with rows");
  const code = aligned(vector, axes, job);
  const result = { ...vector, axes, slicing: undefined };
  if (vector.axes.length === axes.length) return { ...result, code };
  const lengths = axes.map((axis) =>
    axis === ROW ? member(vector.code, `.shape[${vector.axes.indexOf(ROW)}]`) : lengthOf(axis),
  );
  const shape = lengths.length === 1 ? lengths[0] : `(${lengths.join(", ")})`;
  if (job.library === "numpy")
    return { ...result, code: `${named(job, "full")}(${shape}, ${code})` };
  if (!vector.isNative) return { ...result, code: member(code, `.expand(${shape})`) };
  const size = lengths.length === 1 ? `(${shape},)` : shape;
  const like = `dtype=${job.model}.dtype, device=${job.model}.device`;
  const full = `${named(job, "full")}(${size}, ${code}, ${vector.element === "float" ? like : `device=${job.model}.device`})`;
  return { ...result, code: full };
}

/** The argument that names some of a value's axes, or none for all of them. */
export function along(vector: Vector, over: readonly Axis[], job: Job): string {
  if (vector.axes.every((axis) => over.includes(axis))) return "";
  const places = over.map((axis) => vector.axes.indexOf(axis)).toSorted((a, b) => a - b);
  const value = places.length === 1 ? places[0] : `(${places.join(", ")})`;
  return `${job.library === "torch" ? "dim" : "axis"}=${value}`;
}

/** The sum or product over some loops, of the trips that a mask lets through. */
export function folded(vector: Vector, how: "sum" | "prod", over: Axis[], scope: Scope): Vector {
  const { job, mask } = scope;
  const isCount = how === "sum" && vector.code === "1";
  const neutral = literal(how === "sum" ? "0" : "1");
  const terms = !mask ? vector : isCount ? mask : chosen(mask, vector, neutral, job);
  const whole = spread(terms, axesOf([terms, { axes: over }]), job);
  const axes = whole.axes.filter((axis) => !over.includes(axis));
  const code = member(whole.code, `.${how}(${along(whole, over, job)})`);
  const { isNative } = vector;
  const element = widest([vector.element, "int"]);
  return { code: isNative && axes.length === 0 ? `${code}.item()` : code, axes, element, isNative };
}
