/** An element of an array, as a slice where that is sure to be the same, or else by arrays of indices. */
import { codeOf } from "../../../syntax/edit";
import { rangeOf } from "../../../syntax/imports";
import { descendants, dottedName, enclosingLoops, is, numberOf } from "../../../syntax/query";
import { operand } from "../../../syntax/substitute";
import type { Expression, NodeOf } from "../../../syntax/tree";
import { constantOf, evaluated, formatLinear, linearOf, namesIn, plus } from "../linear";
import { symbolsOf, ZERO, type Linear } from "../linear";
import { indexingOf, numericOf, seenValue, type Numeric } from "../numeric";
import { refuse } from "../obstacle";
import { aligned, axesOf, formatBound, formatSlicing, member, named, ROW, varies } from "./vector";
import type { Axis, Scope, Translate, Vector } from "./vector";

type Subscript = NodeOf<"Subscript">;

export interface Place extends Vector {
  base: string;
  /** The arrays of indices, if it takes any. */
  indices?: Vector[];
}

/** A list has to be made an array first. */
export function arrayOf(node: Expression, { job }: Scope): Numeric & { code: string } {
  const numeric = numericOf(job.program, node);
  if (!numeric?.shape.length)
    refuse(
      `goes through ${dottedName(node) ? `\`${dottedName(node)}\`` : "something"}, which is not known to be an array of numbers`,
    );
  const isList =
    /list|tuple/.test(seenValue(job.program, node)?.kind ?? "") || numeric.holder === "python";
  if ((numeric.holder === "torch") !== (job.library === "torch"))
    refuse("mixes tensors with other arrays");
  const code = isList ? `${named(job, "asarray")}(${codeOf(node)})` : operand(node, ".", "left");
  return { ...numeric, code };
}

/** A variable that starts a range is taken for a length, and a counter is known by its own range. */
function isNeverNegative(first: Linear, axis: Axis, at: Expression): boolean {
  const counters = enclosingLoops(at).flatMap((loop) => {
    const bounds = is(loop, "For") && rangeOf(loop);
    if (!bounds || (bounds.step && !(numberOf(bounds.step)! > 0))) return [];
    const start = bounds.start ? numberOf(bounds.start) : 0;
    return start !== null && start >= 0 ? dottedName(loop.target) : [];
  });
  return [...first].every(
    ([code, coefficient]) =>
      coefficient > 0 && (code === "" || axis.start.has(code) || counters.includes(code)),
  );
}

/** The slice that an index sweeps as one loop runs. */
function sweepOf(
  index: Expression,
  length: string[],
  scope: Scope,
): { axis: Axis; code: string } | null {
  const linear = linearOf(index);
  const axis = scope.axes.find(({ counter }) => counter && linear.has(counter));
  if (!axis?.counter) return null;
  const stride = linear.get(axis.counter)! * axis.step;
  const [first, end] = [axis.start, axis.stop].map((at) => evaluated(linear, axis.counter!, at));
  const offset = evaluated(linear, axis.counter, ZERO);
  const isFixed = namesIn(offset).every(
    (name) => !scope.names.has(name) || !varies(scope.names.get(name)!),
  );
  if (stride < 0 || !isFixed || !isNeverNegative(first, axis, index)) return null;
  const lower = constantOf(first) === 0 ? "" : formatLinear(first);
  const upper = length.includes(formatLinear(end)) ? "" : formatBound(end, 2);
  const parts = [lower, upper, ...(stride === 1 ? [] : [stride])];
  return { axis, code: parts.join(/\W/.test(lower + upper) ? " : " : ":").trim() };
}

/** `x[i - width : i]`, for every `i`. */
function windowsOf(array: Place, { lower, upper, step }: NodeOf<"Slice">, scope: Scope): Place {
  const width = lower && upper && !step ? plus(linearOf(upper), linearOf(lower), -1) : null;
  const sweep = lower && sweepOf(lower, [], scope);
  const isFixed = width && namesIn(width).every((name) => !scope.names.has(name));
  if (!sweep || !isFixed || scope.job.library === "torch" || scope.mask)
    refuse("takes slices whose lengths may differ");
  const view = named(scope.job, "lib.stride_tricks.sliding_window_view");
  const code = `${view}(${array.base}, ${formatLinear(width)})[${sweep.code}]`;
  return { ...array, code, axes: [sweep.axis, ROW] };
}

/** One entry of a short vector. */
export function entryOf(row: Vector, index: string): Vector {
  const at = row.axes.indexOf(ROW);
  if (at < 0) refuse("takes apart what is not a row of numbers");
  const code = member(row.code, `[${":, ".repeat(at)}${index}]`);
  return { ...row, code, axes: row.axes.toSpliced(at, 1), slicing: undefined, isView: true };
}

export function placeOf(node: Subscript, scope: Scope, translate: Translate): Place {
  const { job, names, mask } = scope;
  const { base, indices } = indexingOf(node);
  const moves = (each: Expression): boolean =>
    descendants(each, "Name").some(
      ({ id }) => names.has(id) && (scope.inlined || varies(names.get(id)!)),
    );
  if (moves(base)) {
    const index = translate(node.slice, scope);
    if (index.axes.length > 0 || node.ctx !== "load") refuse("picks from a row of its own trip");
    return { ...entryOf(translate(node.value, scope), index.code), base: "" };
  }
  if (scope.inlined) refuse("calls a function that picks from an array");

  const { code: array, shape, element, holder } = arrayOf(base, scope);
  const whole: Place = {
    base: array,
    code: array,
    axes: [],
    element,
    isNative: holder === "python",
    isView: true,
  };
  if (node.ctx !== "load" && array !== operand(base, ".", "left")) refuse("writes to a list");
  const [first] = indices;
  if (is(first, "Slice") && moves(first) && shape.length === 1 && node.ctx === "load")
    return windowsOf(whole, first, scope);
  const slices = indices.filter((index) => is(index, "Slice"));
  const left = shape.length - indices.length;
  if (slices.some(moves) || left < 0 || slices.length + left > 1)
    refuse("works on blocks of an array");
  const isPlain = (index: Expression): boolean =>
    is(index, "Slice", "Constant") ||
    enclosingLoops(node).some(
      (loop) => is(loop, "For") && dottedName(loop.target) === codeOf(index),
    );
  const isWrapped = (index: Expression): boolean => is(index, "BinOp") && index.op === "%";
  const isRead = node.ctx === "load";
  if (scope.isGuarded && isRead && !indices.every((index) => isPlain(index) || isWrapped(index)))
    refuse("checks its indices before it uses them");

  const sweeps = indices.map((index, at) => {
    if (is(index, "Slice")) return { axis: ROW, code: codeOf(index) };
    if (moves(index))
      return sweepOf(index, [`${array}.shape[${at}]`, at ? "" : `len(${array})`], scope);
    const { code, axes, element } = translate(index, scope);
    if (axes.length > 0 || element !== "int") refuse("picks several elements at once");
    return { axis: null, code };
  });
  const axes = [...sweeps.flatMap((sweep) => sweep?.axis ?? []), ...(left > 0 ? [ROW] : [])];
  const isSliced = !sweeps.includes(null) && new Set(axes).size === axes.length;
  if (isSliced && !(scope.isGuarded && !indices.every(isPlain))) {
    const parts = sweeps.map((sweep) => ({ code: sweep!.code, isSlice: !!sweep!.axis }));
    const slicing = { base: array, parts };
    return { ...whole, code: formatSlicing(slicing), axes, slicing };
  }

  const picks = indices.slice(0, indices.length - slices.length);
  if (picks.some((index) => is(index, "Slice"))) refuse("works on blocks of an array");
  const isSwept = (index: Expression): boolean =>
    symbolsOf(linearOf(index)).every(([code]) =>
      scope.axes.some(({ counter }) => counter === code),
    );
  if (mask && isRead && picks.some((index) => moves(index) && !isSwept(index) && !isWrapped(index)))
    refuse("checks its indices before it uses them");
  const vectors = picks.map((index) => translate(index, scope));
  if (vectors.some((each) => each.element !== "int" || each.axes.includes(ROW)))
    refuse("picks several elements at once");
  const picked = axesOf(vectors);
  const parts = [
    ...vectors.map((each) => aligned(each, picked, job)),
    ...slices.map((each) => codeOf(each)),
  ];
  const code = `${array}[${parts.join(", ")}]`;
  const row = slices.length + left > 0 ? [ROW] : [];
  return { ...whole, code, axes: [...picked, ...row], indices: vectors, isView: false };
}
