/** What a loop's body stores: in its own variables, in arrays, in running totals and in lists. */
import { codeOf } from "../../../syntax/edit";
import { descendants, dottedName, is, same } from "../../../syntax/query";
import { operand } from "../../../syntax/substitute";
import type { Expression, NodeOf } from "../../../syntax/tree";
import type { Update } from "../dependence";
import { indexingOf, numericOf, widest } from "../numeric";
import { refuse } from "../obstacle";
import { arithmetic, vectorOf } from "./expressions";
import { placeOf, type Place } from "./subscripts";
import { aligned, along, axesOf, chosen, folded, literal, mapped, member, named } from "./vector";
import { ROW, spread, varies, type Axis, type Scope, type Vector } from "./vector";

export interface Block extends Scope {
  /** The running totals, each with the loops that it runs over. */
  totals: Map<string, Axis[]>;
  /** Variables that keep these axes, since a loop or an `if` that stays may or may not set them. */
  pinned: Map<string, Axis[]>;
  /** A loop that stays lies between here and the outermost of `axes`. */
  isRepeated: boolean;
}

export const withRow = (axes: Axis[], vector: Vector): Axis[] =>
  vector.axes.includes(ROW) ? [...axes, ROW] : axes;

/** The code of a variable's new value. */
export function assign(name: string, given: Vector, block: Block): string {
  const { job, names, mask, pinned } = block;
  const old = names.get(name);
  if (block.axes.some(({ counter }) => counter === name)) refuse(`sets its counter \`${name}\``);
  const isMerged = mask && old && old.under !== mask;
  let value = isMerged ? chosen(mask, given, old, job) : given;
  const axes = pinned.get(name);
  if (axes) value = spread(value, withRow(axes, old ?? value), job);

  // An element of NumPy's was a copy, where a row or a tensor's element was a view already.
  const wasView = job.library === "torch" || value.axes.includes(ROW);
  const isCopied = value.isView && !wasView && varies(value) && readsWritten(value, block);
  names.set(name, {
    code: name,
    axes: value.axes,
    element: axes && old ? widest([old.element, value.element]) : value.element,
    isNative: value.isNative && (!axes || !old || old.isNative),
    isView: wasView && given.isView,
    under: isMerged ? old.under : mask,
  });
  block.unset.delete(name);
  return isCopied ? member(value.code, ".copy()") : value.code;
}

function readsWritten({ code }: Vector, { job }: Block): boolean {
  return descendants(job.at, "Subscript").some(
    (each) => each.ctx !== "load" && code.includes(codeOf(indexingOf(each).base)),
  );
}

const targetOf = ({ code, base }: Place): string => (code === base ? `${base}[:]` : code);

/** The elements that a mask lets through, in the order of the trips. */
function selected(vector: Vector, axes: Axis[], { job, mask }: Scope): string {
  const { code } = spread(vector, withRow(axes, vector), job);
  return mask ? member(code, `[${spread(mask, axes, job).code}]`) : code;
}

export function store(target: NodeOf<"Subscript">, value: Vector, block: Block): string {
  const { job, mask } = block;
  const place = placeOf(target, block, vectorOf);
  if (axesOf([place, value, mask ?? place]).length > place.axes.length)
    refuse("overwrites in one trip what another wrote");
  if (mask && place.indices) {
    const indices = place.indices.map((each) =>
      varies(each) ? selected(each, block.axes, block) : each.code,
    );
    const values = varies(value) ? selected(value, block.axes, block) : value.code;
    if (place.axes.includes(ROW)) refuse("works on blocks of an array");
    return `${place.base}[${indices.join(", ")}] = ${values}`;
  }
  if (mask?.axes.length === place.axes.length && value.axes.length === 0)
    return `${place.code}[${aligned(mask, place.axes, job)}] = ${value.code}`;
  return `${targetOf(place)} = ${aligned(mask ? chosen(mask, value, place, job) : value, place.axes, job)}`;
}

/** `a[…] += value`, where several trips may add to one element. */
export function addTo(
  target: NodeOf<"Subscript">,
  op: "+" | "-",
  value: Vector,
  block: Block,
): string {
  const { job, mask, axes } = block;
  const place = placeOf(target, block, vectorOf);
  if (widest([place.element, value.element]) !== place.element || place.element === "bool")
    refuse("rounds as it adds to an array of integers");
  if (value.axes.includes(ROW) && !place.axes.includes(ROW)) refuse("mixes numbers with rows");
  if (place.indices) {
    if (
      job.library === "torch" ||
      (place.axes.includes(ROW) && !value.axes.includes(ROW)) ||
      descendants(target, "Slice").length > 0
    )
      refuse("adds to elements that it picks by value");
    const pick = (each: Vector): string => (varies(each) ? selected(each, axes, block) : each.code);
    const indices = place.indices.map(pick);
    const where = indices.length > 1 ? `(${indices.join(", ")})` : indices[0];
    return `${named(job, op === "+" ? "add.at" : "subtract.at")}(${place.base}, ${where}, ${pick(value)})`;
  }
  const over = axes.filter((axis) => !place.axes.includes(axis));
  const masked = mask && over.length === 0 ? chosen(mask, value, literal("0"), job) : value;
  const total = over.length > 0 ? folded(value, "sum", over, block) : masked;
  return `${targetOf(place)} ${op}= ${aligned(total, place.axes, job)}`;
}

/** Python's comparisons pass over a NaN, and so does `fmax`. */
function extremeOf(op: string, value: Vector, old: Vector, over: Axis[], block: Block): Vector {
  const { job, mask } = block;
  if (
    job.library === "torch" ||
    varies(old) ||
    over.length < block.axes.length ||
    value.axes.includes(ROW)
  )
    refuse(`keeps a ${op}imum for each trip of an outer loop`);
  const whole = spread(value, over, job);
  const terms = {
    ...whole,
    code: selected(whole, over, block),
    axes: mask ? over.slice(0, 1) : over,
  };
  const axis = terms.axes.length > 1 ? "axis=None, " : along(terms, terms.axes, job);
  const element = widest([value.element, old.element]);
  if (element !== value.element) refuse(`keeps a ${op}imum of integers and floats`);
  const result = mapped(
    [old],
    job,
    ([code]) => `${named(job, `f${op}.reduce`)}(${terms.code}, ${axis}initial=${code})`,
    element,
  );
  return value.isNative ? { ...result, code: `${result.code}.item()` } : result;
}

export function accumulate({ statement, target, op, value }: Update, block: Block): string {
  const name = dottedName(target)!;
  const over = block.totals.get(name)!;
  const outside = { ...block, mask: null };
  const [old, terms] = [vectorOf(target, block), vectorOf(value, block)];
  if (op === "max" || op === "min") {
    const result = extremeOf(op, terms, old, over, block);
    return `${name} = ${block.names.has(name) ? assign(name, result, outside) : result.code}`;
  }
  const total = folded(terms, op === "*" ? "prod" : "sum", over, block);
  const isInPlace = is(statement, "AugAssign");
  if (!block.names.has(name) && isInPlace) return `${name} ${op}= ${total.code}`;
  if (!block.names.has(name)) return `${name} = ${name} ${op} ${operand(total.code, op)}`;
  if (isInPlace && block.names.get(name)!.isView) refuse(`changes \`${name}\`, which is a view`);
  const { under } = block.names.get(name)!;
  const code = assign(name, arithmetic(old, op, total, block), outside);
  block.names.get(name)!.under = under;
  return `${name} = ${code}`;
}

/** `list.append(value)`, if nothing else in the loop touches the list. */
export function append(list: Expression, item: Expression, block: Block): string {
  const { job, axes, mask } = block;
  const mentions = descendants(job.at, "Name", "Attribute").filter((each) => same(each, list));
  if (!dottedName(list) || mentions.length > 1 || block.isRepeated || job.library === "torch")
    refuse("fills a list in an order that whole arrays would change");
  const value = vectorOf(item, block);
  if (value.axes.includes(ROW) || numericOf(job.program, list)?.shape.length === 0)
    refuse("collects rows in a list");
  const flat = !mask && axes.length > 1 ? ".ravel()" : "";
  const suffix = flat + (value.isNative ? ".tolist()" : "");
  const items = selected(value, axes, block);
  return `${codeOf(list)}.extend(${suffix ? member(items, suffix) : items})`;
}
