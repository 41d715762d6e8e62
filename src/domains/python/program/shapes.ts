/** The shape and dtype of an expression, worked out from the values that the run showed. */
import type { Value } from "../recording";
import { calledName, fullName } from "../syntax/imports";
import { argumentOf, enclosingFunction, is, numberOf } from "../syntax/query";
import { assignedValue, reachingDefinitions, valueOf } from "../syntax/scopes";
import type { Expression, Name, NodeOf } from "../syntax/tree";
import { dtypeNamed, dtypeWritten, isIntegral, itemSize, promote, promoteByScalar } from "./dtypes";
import * as operations from "./operations";
import type { Program } from "./program";

export interface Shaped {
  kind: Value["kind"];
  /** Empty for a scalar. NaN stands for a length that is not known, as that of `x[a:b]`. */
  shape: number[];
  /** Empty if it is not known. */
  dtype: string;
}

export const sizeOf = ({ shape }: Pick<Shaped, "shape">): number =>
  shape.reduce((size, length) => size * length, 1);

export const bytesOf = (array: Shaped): number => sizeOf(array) * itemSize(array.dtype);

const scalar = (dtype: string): Shaped => ({ kind: "number", shape: [], dtype });

const reshaped = (array: Shaped, shape: number[], dtype = array.dtype): Shaped =>
  shape.length === 0 ? scalar(dtype) : { kind: array.kind, shape, dtype };

function fromValue(value: Value | undefined): Shaped | null {
  if (value?.kind === "number") return scalar(dtypeNamed(value.type));
  return value?.shape ? { kind: value.kind, shape: value.shape, dtype: value.dtype ?? "" } : null;
}

function broadcast(shapes: number[][]): number[] {
  const rank = Math.max(...shapes.map(({ length }) => length));
  return Array.from({ length: rank }, (_, axis) => {
    const lengths = shapes.map((shape) => shape[axis - rank + shape.length] ?? 1);
    return lengths.find((length) => length > 1) ?? Math.min(...lengths);
  });
}

const known = new WeakMap<Program, Map<Expression, Shaped | null>>();

/** Of an array, tensor, table or number. Null for anything else, and where it cannot be told. */
export function shapeOf(program: Program, node: Expression): Shaped | null {
  const table = known.get(program) ?? new Map<Expression, Shaped | null>();
  known.set(program, table);
  if (!table.has(node)) {
    // A definition in a loop may lead back to itself.
    table.set(node, null);
    table.set(node, infer(program, node));
  }
  return table.get(node)!;
}

function infer(program: Program, node: Expression): Shaped | null {
  const seen = program.valueOf(node);
  if (seen) return fromValue(seen);
  const { parent } = node;
  const target = is(parent, "Assign") && parent.value === node && parent.targets[0];
  const stored = target && is(target, "Name", "Attribute") && fromValue(program.resultOf(target));
  if (stored) return stored;

  if (is(node, "Constant")) return dtypeNamed(node.type) ? scalar(dtypeNamed(node.type)) : null;
  if (is(node, "Name")) return ofName(program, node);
  if (is(node, "Attribute")) return ofAttribute(program, node);
  if (is(node, "Subscript")) return ofSubscript(program, node);
  const operands = operations.elementwiseOf(node);
  if (operands) return ofElementwise(program, node, operands);
  const factors = operations.productOf(node)?.map((each) => shapeOf(program, each));
  if (factors) return factors[0] && factors[1] && ofProduct(factors[0], factors[1]);
  return is(node, "Call") ? ofCall(program, node) : null;
}

function ofName(program: Program, name: Name): Shaped | null {
  const [definition, other] = reachingDefinitions(name.id, name);
  if (!definition || other) return null;
  if (is(definition, "arg")) {
    const owner = enclosingFunction(name);
    return fromValue(owner ? program.callsOf(owner)?.arguments[name.id] : undefined);
  }
  const value = assignedValue(definition);
  if (value) return shapeOf(program, value);
  const loop = definition.parent;
  if (!is(loop, "For", "comprehension")) return null;
  if (calledName(loop.iter) === "range") return scalar("int64");
  const whole = shapeOf(program, loop.iter);
  return whole && whole.kind !== "frame" ? reshaped(whole, whole.shape.slice(1)) : null;
}

function ofAttribute(program: Program, node: NodeOf<"Attribute">): Shaped | null {
  if (/^(?:numpy|math)\.(?:pi|e|inf|nan)$/.test(fullName(node) ?? "")) return scalar("float64");
  if (/^(?:size|ndim)$/.test(node.attr)) return scalar("int64");
  const owner = shapeOf(program, node.value);
  if (!owner) return null;
  if (node.attr === "T") return reshaped(owner, owner.shape.toReversed());
  if (node.attr === "values") return { ...owner, kind: "array" };
  return /^(?:real|imag)$/.test(node.attr) ? { ...owner, dtype: "float64" } : null;
}

/** The value of `3`, `len(x)`, `x.shape[0]` or a name for one of them, or else NaN. */
export function lengthOf(program: Program, node: Expression | null | undefined): number {
  if (is(node, "Name")) return lengthOf(program, valueOf(node));
  if (is(node, "Call") && calledName(node) === "len" && node.args[0])
    return shapeOf(program, node.args[0])?.shape[0] ?? NaN;
  if (is(node, "Subscript") && is(node.value, "Attribute") && node.value.attr === "shape")
    return shapeOf(program, node.value.value)?.shape.at(numberOf(node.slice) ?? Infinity) ?? NaN;
  return numberOf(node ?? null) ?? NaN;
}

function sliceLength(program: Program, slice: NodeOf<"Slice">, length: number): number {
  const place = (bound: Expression | null, otherwise: number): number => {
    const at = bound ? lengthOf(program, bound) : otherwise;
    return at < 0 ? Math.max(0, at + length) : Math.min(at, length);
  };
  const step = slice.step ? lengthOf(program, slice.step) : 1;
  if (step < 0) return slice.lower || slice.upper ? NaN : Math.ceil(length / -step);
  return Math.max(0, Math.ceil((place(slice.upper, length) - place(slice.lower, 0)) / step));
}

function ofSubscript(program: Program, node: NodeOf<"Subscript">): Shaped | null {
  if (is(node.value, "Attribute") && node.value.attr === "shape") return scalar("int64");
  const array = shapeOf(program, node.value);
  if (array?.kind === "frame" && operations.stringOf(node.slice) !== null)
    return { kind: "series", shape: [array.shape[0]], dtype: array.dtype };
  if (!array || !/^(?:array|tensor)$/.test(array.kind)) return null;
  const indexes = operations.indexesOf(node);
  const [left, shape] = [[...array.shape], [] as number[]];
  let hasPicked = false;
  for (const [at, index] of indexes.entries()) {
    if (operations.isNewAxis(index)) shape.push(1);
    else if (operations.isEllipsis(index)) {
      const later = indexes.slice(at + 1).filter((each) => !operations.isNewAxis(each));
      shape.push(...left.splice(0, left.length - later.length));
    } else if (is(index, "Slice")) shape.push(sliceLength(program, index, left.shift() ?? NaN));
    else {
      const picks = shapeOf(program, index);
      if (!picks || (hasPicked && picks.shape.length > 0)) return null;
      const isMask = picks.dtype === "bool";
      left.splice(0, isMask ? picks.shape.length : 1);
      shape.push(...(isMask ? [NaN] : picks.shape));
      hasPicked ||= picks.shape.length > 0;
    }
  }
  return reshaped(array, [...shape, ...left]);
}

function ofElementwise(program: Program, node: Expression, operands: Expression[]): Shaped | null {
  const all = operands.map((each) => shapeOf(program, each));
  if (all.length === 0 || !all.every((each) => each !== null)) return null;
  const [first, ...others] = all.toSorted((a, b) => b.shape.length - a.shape.length);
  let dtype = others.reduce(
    (wide, each) => (each.shape.length > 0 ? promote : promoteByScalar)(wide, each.dtype),
    first.dtype,
  );
  const { name = "", args = [] } = operations.arrayCallOf(node) ?? {};
  const divides = is(node, "BinOp") && node.op === "/";
  if (name === "astype") dtype = args[1] ? dtypeWritten(args[1]) : "";
  else if (is(node, "Compare") || operations.GIVES_BOOLEANS.has(name)) dtype = "bool";
  else if ((divides || operations.GIVES_FLOATS.has(name)) && isIntegral(dtype)) dtype = "float64";
  return reshaped(first, broadcast(all.map(({ shape }) => shape)), dtype);
}

function ofProduct(a: Shaped, b: Shaped): Shaped | null {
  if (a.shape.length === 0 || b.shape.length === 0) return null;
  const shape = [
    ...broadcast([a.shape.slice(0, -2), b.shape.slice(0, -2)]),
    ...a.shape.slice(-2, -1),
    ...(b.shape.length > 1 ? b.shape.slice(-1) : []),
  ];
  return reshaped(a.kind === "sparse" ? b : a, shape, promote(a.dtype, b.dtype));
}

/** The length of each of an einsum's letters. */
export function lettersOf(program: Program, einsum: operations.Einsum): Map<string, number> {
  return new Map(
    einsum.inputs.flatMap((letters, at) => {
      const shape = shapeOf(program, einsum.operands[at])?.shape;
      return letters.split("").map((letter, axis) => [letter, shape?.[axis] ?? NaN] as const);
    }),
  );
}

function ofReduction(array: Shaped, reduction: operations.Reduction): Shaped | null {
  if (array.kind === "frame") return null;
  const { name, keepsAxes } = reduction;
  const axes = operations.reducedAxes(reduction, array.shape.length);
  const shape = array.shape.flatMap((length, axis) =>
    axes.includes(axis) ? (keepsAxes ? [1] : []) : [length],
  );
  if (/^(?:any|all)$/.test(name)) return reshaped(array, shape, "bool");
  if (/arg|count/.test(name)) return reshaped(array, shape, "int64");
  if (/min|max/.test(name) || !isIntegral(array.dtype)) return reshaped(array, shape);
  return reshaped(array, shape, /sum$|prod/.test(name) ? "int64" : "float64");
}

function ofCall(program: Program, call: NodeOf<"Call">): Shaped | null {
  const builtin = calledName(call) ?? "";
  if (/^(?:len|int)$/.test(builtin)) return scalar("int64");
  if (/^(?:float$|math\.)/.test(builtin)) return scalar("float64");
  const callee = program.definitionOf(call.func);
  if (callee) return fromValue(program.callsOf(callee)?.result);
  const applied = operations.arrayCallOf(call);
  if (!applied?.args[0]) return null;
  const { name, args } = applied;
  const lengths = (given: Expression[]): number[] =>
    given
      .flatMap((each) => (is(each, "Tuple") ? each.elts : each))
      .map((each) => lengthOf(program, each));
  const written = argumentOf(call, null, "dtype");
  const typed = (dtype: string): string => (written ? dtypeWritten(written) : dtype);
  const made = (shape: number[], dtype = "float64"): Shaped => ({
    kind: "array",
    shape,
    dtype: typed(dtype),
  });

  if (/^(?:eye|identity)$/.test(name)) return made(lengths([args[0], args[1] ?? args[0]]));
  if (name === "arange") return made(args.length > 1 ? [NaN] : lengths(args), "");
  if (/^(?:zeros|ones)$/.test(name) && is(args[0], "Tuple")) return made(lengths([args[0]]));
  const einsum = operations.einsumOf(call);
  if (einsum) {
    const letters = lettersOf(program, einsum);
    const dtypes = einsum.operands.map((each) => shapeOf(program, each)?.dtype ?? "");
    const shape = einsum.output.split("").map((letter) => letters.get(letter) ?? NaN);
    return reshaped(made(shape, dtypes.reduce(promote)), shape);
  }

  const [a, b] = args.slice(0, 2).map((each) => shapeOf(program, each));
  if (!a) return null;
  const reduction = operations.reductionOf(call);
  if (reduction) return ofReduction(a, reduction);
  if (/^(?:copy|linalg\.(?:inv|cholesky|matrix_power)|tocs[rc]|triu|tril)$/.test(name)) return a;
  if (/^(?:(?:as\w*|to)?array|to_numpy)$/.test(name)) return made(a.shape, args[1] ? "" : a.dtype);
  if (name === "transpose" && !args[1]) return reshaped(a, a.shape.toReversed());
  if (name === "linalg.pinv") return made(a.shape.toReversed());
  if (/^(?:ravel|flatten)$/.test(name)) return reshaped(a, [sizeOf(a)]);
  if (name === "trace") return scalar(a.dtype);
  if (/^diag(?:onal)?$/.test(name) && args.length === 1)
    return reshaped(a, a.shape.length === 1 ? [a.shape[0], a.shape[0]] : [Math.min(...a.shape)]);
  if (/^(?:expand_dims|unsqueeze)$/.test(name)) {
    const axis = lengthOf(program, operations.argumentAt(applied, 1, "axis"));
    const at = (axis + a.shape.length + 1) % (a.shape.length + 1);
    return Number.isNaN(at) ? null : reshaped(a, a.shape.toSpliced(at, 0, 1));
  }
  if (name === "reshape") {
    const isSpelled = args.length > 2 || is(args[1], "Tuple") || b?.kind === "number";
    return isSpelled ? reshaped(a, completed(lengths(args.slice(1)), a)) : null;
  }
  if (!b) return null;
  const dtype = promote(a.dtype, b.dtype);
  if (/(?:^|\.)outer$/.test(name)) return made([sizeOf(a), sizeOf(b)], dtype);
  if (name.endsWith("distance.cdist")) return made([a.shape[0], b.shape[0]]);
  if (name === "linalg.solve") return reshaped(b, b.shape, "float64");
  if (name !== "kron" || a.shape.length !== b.shape.length) return null;
  return reshaped(
    a,
    a.shape.map((length, axis) => length * b.shape[axis]),
    dtype,
  );
}

/** Fills in the lengths of a `reshape`: a -1, or names that can only stand for the array's own. */
function completed(lengths: number[], array: Shaped): number[] {
  const isOpen = (length: number): boolean => !(length >= 0);
  const open = lengths.filter(isOpen).length;
  const given = sizeOf({ shape: lengths.filter((length) => !isOpen(length)) });
  const own = open === array.shape.length && given === 1 ? [...array.shape] : [];
  const fill = (): number => (open === 1 ? sizeOf(array) / given : (own.shift() ?? NaN));
  return lengths.map((length) => (isOpen(length) ? fill() : length));
}
