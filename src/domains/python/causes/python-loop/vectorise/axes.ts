/** The head of a loop, as an axis and the values that its variables take along it. */
import { codeOf } from "../../../syntax/edit";
import { calledName, rangeOf } from "../../../syntax/imports";
import { descendants, is, numberOf } from "../../../syntax/query";
import type { Expression, NodeOf } from "../../../syntax/tree";
import { counterOf } from "../dependence";
import { linearOf, term, ZERO } from "../linear";
import { refuse } from "../obstacle";
import { arrayOf, entryOf } from "./subscripts";
import { formatRange, named, ROW, varies, type Axis, type Scope, type Vector } from "./vector";

export function refuseVarying(node: Expression, { names, unset, inlined }: Scope): void {
  for (const { id } of descendants(node, "Name")) {
    if (unset.has(id)) refuse(`carries \`${id}\` from one trip to the next`);
    if (names.has(id) && (inlined || varies(names.get(id)!)))
      refuse(`has an inner loop whose trips depend on \`${id}\``);
  }
}

/** The names of a target such as `x` or `x, y`, each with its part of a value. */
export function unpacked(target: Expression, value: Vector): [string, Vector][] {
  if (is(target, "Name")) return [[target.id, value]];
  if (!is(target, "Tuple")) refuse("assigns to several places at once");
  return target.elts.flatMap((each, at) => unpacked(each, entryOf(value, String(at))));
}

export function counted(axis: Axis, { job }: Scope): string {
  if (job.library === "torch") refuse(`computes with its counter \`${axis.counter}\``);
  return `${named(job, "arange")}(${formatRange(axis)})`;
}

export function axisOf(
  loop: NodeOf<"For" | "comprehension">,
  scope: Scope,
): { axis: Axis; items: [string, Vector][] } {
  refuseVarying(loop.iter, scope);
  const axis: Axis = {
    counter: counterOf(loop),
    start: ZERO,
    stop: ZERO,
    step: 1,
    depth: scope.axes.length,
  };
  const bounds = rangeOf(loop);
  if (bounds) {
    axis.step = bounds.step ? (numberOf(bounds.step) ?? 0) : 1;
    if (axis.step < 1) refuse("does not count upwards by a fixed step");
    axis.start = bounds.start ? linearOf(bounds.start) : ZERO;
    axis.stop = linearOf(bounds.stop);
    return { axis, items: [] };
  }

  const lengths = new Set<number | null>();
  function itemsOf(target: Expression, iter: Expression): [string, Vector][] {
    const name = calledName(iter);
    if (is(iter, "Call") && is(target, "Tuple")) {
      if (name === "enumerate" && iter === loop.iter && iter.children.length === 2 && axis.counter)
        return itemsOf(target.elts[1], iter.args[0]);
      if (name === "zip" && iter.args.length === target.elts.length)
        return iter.args.flatMap((each, at) => itemsOf(target.elts[at], each));
    }
    const { code, shape, element, holder } = arrayOf(iter, scope);
    if (shape.length > 2) refuse("works on blocks of an array");
    if (lengths.add(shape[0]).size > 1) refuse("zips arrays of different lengths");
    axis.stop = term(`len(${codeOf(iter)})`);
    const axes = shape.length === 2 ? [axis, ROW] : [axis];
    return unpacked(target, { code, axes, element, isNative: holder === "python", isView: true });
  }
  return { axis, items: itemsOf(loop.target, loop.iter) };
}
