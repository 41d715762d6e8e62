/** Calls on single numbers or rows, as calls on whole arrays. */
import { codeOf } from "../../../syntax/edit";
import { fullName } from "../../../syntax/imports";
import { dottedName, is } from "../../../syntax/query";
import { operand } from "../../../syntax/substitute";
import type { Call } from "../../../syntax/tree";
import { elementOfCall, REDUCTIONS, TO_BOOL, TO_FLOAT, TO_SAME, type Element } from "../numeric";
import { refuse } from "../obstacle";
import { along, binary, chosen, mapped, member, named, ROW, varies } from "./vector";
import type { Job, Scope, Translate, Vector } from "./vector";

function converted(vector: Vector, element: Element, job: Job): Vector {
  if (vector.axes.includes(ROW)) refuse("makes a number of a row");
  if (vector.isNative && vector.element === "float" && element === "float") return vector;
  const method =
    job.library === "numpy" ? `.astype(${element})` : element === "int" ? ".long()" : ".double()";
  return { code: member(vector.code, method), axes: vector.axes, element, isNative: true };
}

/** Python's `max` keeps its first argument where either is NaN. */
function extreme(name: string, first: Vector, second: Vector, job: Job): Vector {
  const areWhole = first.element === "int" && second.element === "int";
  if (job.library === "numpy" && (areWhole || !varies(first) || !varies(second))) {
    const ufunc = named(job, areWhole || varies(first) ? `${name}imum` : `f${name}`);
    return mapped([first, second], job, (codes) => `${ufunc}(${codes.join(", ")})`);
  }
  const compare = ([a, b]: string[]): string =>
    `${operand(b, "==")} ${name === "max" ? ">" : "<"} ${operand(a, "==")}`;
  return chosen(mapped([first, second], job, compare, "bool"), second, first, job);
}

/** What reduces each trip's row to a number. */
function overRow(name: string, row: Vector, job: Job): Vector {
  const isTorch = job.library === "torch";
  if (!row.axes.includes(ROW) || (isTorch && name === "median"))
    refuse(`calls \`${name}\` on what is not a row`);
  const axis = along(row, [ROW], job);
  const method = isTorch && /^m(?:in|ax)$/.test(name) ? `a${name}` : name;
  const code = /^(?:norm|median)$/.test(name)
    ? `${named(job, name === "norm" ? "linalg.norm" : name)}(${row.code}, ${axis})`
    : member(row.code, `.${method}(${axis})`);
  const axes = row.axes.filter((each) => each !== ROW);
  return { code, axes, element: elementOfCall(name, row.element), isNative: false };
}

export function dotProduct(left: Vector, right: Vector, job: Job): Vector {
  if (![left, right].every(({ axes, element }) => axes.includes(ROW) && element !== "bool"))
    refuse("multiplies matrices");
  return overRow("sum", binary(left, "*", right, job), job);
}

export function libraryCall(call: Call, scope: Scope, translate: Translate): Vector {
  const { job } = scope;
  const { func, keywords } = call;
  const full = fullName(func);
  const method = !full && is(func, "Attribute") ? func : null;
  const [, library = "", given = ""] =
    /^(?:(math|numpy|torch)\.(?:linalg\.)?)?(\w+)$/.exec(full ?? method?.attr ?? "") ?? [];
  const name = library === "math" ? given.replace(/^a(?=sin|cos|tan)/, "arc") : given;
  const unknown = `calls \`${dottedName(func) ?? method?.attr ?? "a computed function"}\`, which has no form for whole arrays that is known`;
  const isKnown = [TO_FLOAT, TO_BOOL, TO_SAME, REDUCTIONS].some((names) => names.has(name));
  if (
    keywords.length > 0 ||
    !(isKnown || /^(?:int|float|item|round|pow|dot|sigmoid|relu)$/.test(name))
  )
    refuse(unknown);
  const values = (method ? [method.value, ...call.args] : call.args).map((each) =>
    translate(each, scope),
  );
  const [first, second] = values;
  const apply = (callee: string, element = elementOfCall(name, first.element)): Vector => {
    const result = mapped(values, job, (codes) => `${callee}(${codes.join(", ")})`);
    const isKept = TO_SAME.has(name) && values.length > 1;
    return { ...result, element: isKept ? result.element : element };
  };
  if (scope.mask && /sqrt|log|exp|arc|pow|int|floor|ceil|round/.test(name)) job.mayWarn = true;

  if (!library && !method && /^m(?:in|ax)$/.test(name) && second)
    return values.reduce((a, b) => extreme(name, a, b, job));
  if (name === "dot" && values.length === 2) return dotProduct(first, second, job);
  if (REDUCTIONS.has(name) && !second && (library || method || name === "sum"))
    return overRow(name, first, job);
  if (name === "item" && !second)
    return converted(first, first.element === "int" ? "int" : "float", job);
  if (library === "numpy" || library === "torch") {
    const arity = /^(?:clip|clamp|where)$/.test(name)
      ? 3
      : /^(?:pow|hypot|arctan2|copysign|m..imum)/.test(name)
        ? 2
        : 1;
    if (values.length !== arity || REDUCTIONS.has(name)) refuse(unknown);
    return { ...apply(codeOf(func)), isNative: false };
  }
  if (method && job.library === "torch" && !second)
    return { ...first, ...apply(named(job, name)), slicing: undefined, isView: false };
  if (full === "abs") return apply(named(job, "abs"));
  if (full === "float" || full === "int")
    return second ? refuse(unknown) : converted(first, full, job);
  if (!second && (full === "round" || /^math\.(?:floor|ceil|trunc)$/.test(full ?? "")))
    return converted(apply(named(job, name)), "int", job);
  if (library !== "math") refuse(unknown);
  if (name === "pow") return apply(named(job, "float_power"), "float");
  if (values.length > (/^(?:hypot|arctan2|copysign)$/.test(name) ? 2 : 1)) refuse(unknown);
  const isTorchs = job.library === "numpy" || !/^(?:fabs|radians|degrees)$/.test(name);
  return isTorchs && isKnown ? { ...apply(named(job, name)), isNative: true } : refuse(unknown);
}
