/** Rewrites a reduced broadcast as one call that never stores it: cdist, einsum, a search or a product. */
import { isIntegral, itemSize } from "../../program/dtypes";
import * as operations from "../../program/operations";
import type { Program } from "../../program/program";
import { shapeOf } from "../../program/shapes";
import type { Rewrite } from "../../rewrite";
import { codeOf } from "../../syntax/edit";
import { whyImpure } from "../../syntax/effects";
import { fullName } from "../../syntax/imports";
import { inlined, readersOf, removeInlined, targetOf } from "../../syntax/inline";
import { contains, descendants, is, numberOf, same } from "../../syntax/query";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { Draft } from "../draft";
import type { Broadcast } from "./broadcasts";

export interface Contraction {
  form: "distances" | "product" | "broadcast";
  callee: string;
  replaces: Expression;
  /** The names whose definitions it has taken in. */
  absorbed: Node[];
  /** A large array remains, since other code reads it. */
  isPartial?: boolean;
  code(draft: Draft): string;
}

/** An array without the axes of length 1 that lined it up, and the axes that it spans. */
interface Spread {
  code: string;
  axes: number[];
  dtype: string;
}

const LETTERS = "ijklmnpq";

class Matcher {
  readonly absorbed: Node[] = [];

  constructor(
    private readonly program: Program,
    private readonly broadcast: Broadcast,
  ) {}

  private shape = (node: Expression): number[] => shapeOf(this.program, node)?.shape ?? [];
  private dtype = (node: Expression): string => shapeOf(this.program, node)?.dtype ?? "";

  /** Sees through the name of a large array. */
  private open(node: Expression): Expression {
    const { large, sink } = this.broadcast;
    const value = large.has(node) && inlined(node, this.program.knowledge, sink);
    if (!value) return node;
    this.absorbed.push(node);
    return this.open(value);
  }

  /** What `repeat` or `tile` copied along axes of length 1, which broadcasting would do without a copy. */
  private untiled(node: Expression): Expression {
    const mark = this.absorbed.length;
    const { name, args = [] } = operations.arrayCallOf(this.open(node)) ?? {};
    const [part, whole] = [args[0] ? this.shape(args[0]) : [], this.shape(node)];
    const isSpread = part.every((length, axis) =>
      [1, whole.at(axis - part.length)].includes(length),
    );
    if (/^(?:repeat|tile)$/.test(name ?? "") && part.length > 0 && isSpread) return args[0];
    this.absorbed.length = mark;
    return node;
  }

  private spread(node: Expression, rank: number): Spread | null {
    const array = shapeOf(this.program, node);
    if (!array || !/array|number/.test(array.kind)) return null;
    const { shape, dtype } = array;
    const axes = shape.flatMap((length, axis) => (length === 1 ? [] : axis + rank - shape.length));
    if (axes.length === shape.length) return { code: codeOf(node), axes, dtype };
    if (is(node, "Subscript")) {
      const indexes = operations.indexesOf(node);
      const kept = indexes.filter((index) => !operations.isNewAxis(index));
      if (shape.length - indexes.length + kept.length !== axes.length) return null;
      const isPlain = kept.every((it) => operations.isWholeSlice(it) || operations.isEllipsis(it));
      const picked = `${operand(node.value, ".")}[${kept.map((it) => codeOf(it)).join(", ")}]`;
      return { code: isPlain ? codeOf(node.value) : picked, axes, dtype };
    }
    const ones = shape.flatMap((length, axis) => (length === 1 ? axis : []));
    const which = ones.length > 1 ? `(${ones.join(", ")})` : ones[0];
    return { code: `${operand(node, ".")}.squeeze(${which})`, axes, dtype };
  }

  private squared(node: Expression): Expression | null {
    if (is(node, "BinOp") && node.op === "*" && same(node.left, node.right)) {
      this.open(node.right);
      return node.left;
    }
    const { name, args = [] } = operations.arrayCallOf(node) ?? {};
    if (name === "square") return args[0];
    const isPower = name === "power" || (is(node, "BinOp") && node.op === "**");
    const [base, exponent] = (isPower && operations.elementwiseOf(node)) || [];
    return exponent && numberOf(exponent) === 2 ? base : null;
  }

  /** The metric, the differences that it is taken of, and the axis that is summed. */
  private metric(): [metric: string, terms: Expression, axis: number] | null {
    const { sink } = this.broadcast;
    const einsum = operations.einsumOf(sink);
    if (einsum) {
      const { inputs, output, operands } = einsum;
      const isSquare =
        operands.length === 2 && inputs[0] === inputs[1] && same(operands[0], operands[1]);
      if (!isSquare || output !== inputs[0].slice(0, 2)) return null;
      this.open(operands[1]);
      return ["sqeuclidean", this.open(operands[0]), 2];
    }
    const reduction = operations.reductionOf(sink);
    if (reduction?.axes?.length !== 1) return null;
    const { name, args } = reduction;
    const [terms, [axis]] = [this.open(args[0]), operations.reducedAxes(reduction, 3)];
    if (name === "linalg.norm") {
      const order = operations.argumentAt(reduction, 1, "ord");
      const given = order ? (numberOf(order) ?? fullName(order)) : 2;
      const metric = { 1: "cityblock", 2: "euclidean" }[given as number];
      return metric ? [metric, terms, axis] : null;
    }
    if (is(terms, "Compare"))
      return terms.ops[0] === "!=" && /^(?:sum|mean|count_nonzero)$/.test(name)
        ? ["hamming", terms, axis]
        : null;
    if (!/^(?:sum|mean)$/.test(name)) return null;
    const base = this.squared(terms);
    if (base) return ["sqeuclidean", this.open(base), axis];
    const inner = operations.arrayCallOf(terms);
    return inner && inner.name.startsWith("abs")
      ? ["cityblock", this.open(inner.args[0]), axis]
      : null;
  }

  distances(): Contraction | null {
    const { sink } = this.broadcast;
    const matched = this.program.hasPackage("scipy") && this.metric();
    if (!matched || this.shape(matched[1]).length !== 3) return null;
    let [metric, terms] = matched;
    const axis = matched[2];
    let scale = "";
    if (is(terms, "BinOp") && /^[*/]$/.test(terms.op) && axis === 2) {
      if ((shapeOf(this.program, terms.right)?.shape.length ?? 2) > 1) return null;
      scale = ` ${terms.op} ${operand(terms.right, terms.op)}`;
      terms = this.open(terms.left);
    }
    if (metric !== "hamming" && !(is(terms, "BinOp") && terms.op === "-")) return null;
    const sides = operations
      .elementwiseOf(terms)!
      .map((each) => this.spread(this.untiled(each), 3));
    // cdist works in float64, which holds every integer of up to 32 bits.
    const fits = (side: Spread | null): side is Spread =>
      side?.axes.length === 2 &&
      side.axes.includes(axis) &&
      (/^float(?:32|64)$/.test(side.dtype) ||
        (metric === "hamming" && isIntegral(side.dtype) && itemSize(side.dtype) <= 4));
    if (!sides.every(fits)) return null;
    const own = ({ axes }: Spread): number => axes.find((each) => each !== axis)!;
    if (own(sides[0]) === own(sides[1])) return null;
    const [a, b] = sides
      .toSorted((x, y) => own(x) - own(y))
      .map(({ code, axes }) => (axes[1] === axis ? code : `${operand(code, ".")}.T`))
      .map((code) => (scale ? operand(code, "*", "left") + scale : code));

    const isMean = operations.reductionOf(sink)?.name === "mean";
    const parent = sink.parent as Expression;
    const isRoot =
      operations.arrayCallOf(parent)?.name === "sqrt" ||
      (is(parent, "BinOp") && parent.op === "**" && numberOf(parent.right) === 0.5);
    const takesRoot = metric === "sqeuclidean" && !isMean && isRoot;
    if (takesRoot) metric = "euclidean";
    const code = (draft: Draft): string => {
      const named = metric === "euclidean" ? "" : `, "${metric}"`;
      const call = `${draft.library("scipy.spatial.distance.cdist")}(${a}, ${b}${named})`;
      const width = `${operand(a, ".")}.shape[1]`;
      if (metric === "hamming")
        return isMean ? call : `${draft.library("numpy.rint")}(${call} * ${width}).astype(int)`;
      const whole = isMean ? `${call} / ${width}` : call;
      return this.dtype(sink) === "float32" ? `${operand(whole, ".")}.astype("float32")` : whole;
    };
    const replaces = takesRoot ? parent : sink;
    return { form: "distances", callee: "cdist", replaces, absorbed: this.absorbed, code };
  }

  private factors(node: Expression): Expression[] {
    const { large, sink, statements } = this.broadcast;
    if (!large.has(node)) return [node];
    const value = inlined(node, this.program.knowledge, sink);
    const isShared =
      value && !readersOf(targetOf(value.parent)!).every((it) => contains(statements, it));
    if (isShared) return [node];
    const mark = this.absorbed.length;
    const opened = this.open(node);
    const base = this.squared(opened);
    if (base) return [base, base].flatMap((each) => this.factors(each));
    const isAnd = is(opened, "BinOp") && opened.op === "&" && this.dtype(opened) === "bool";
    if (is(opened, "BinOp") && (opened.op === "*" || isAnd))
      return [...this.factors(opened.left), ...this.factors(opened.right)];
    this.absorbed.length = mark;
    return [node];
  }

  einsum(): Contraction | null {
    const { sink, large } = this.broadcast;
    const reduction = operations.reductionOf(sink);
    if (!reduction || !/^(?:sum|mean)$/.test(reduction.name)) return null;
    const rank = this.shape(reduction.args[0]).length;
    const factors = this.factors(reduction.args[0]);
    const isRepeated = (node: Expression, at: number): boolean =>
      large.has(node) && !is(node, "Name") && factors.indexOf(node) < at;
    const spreads = factors.map((each) => this.spread(each, rank));
    if (factors.length < 2 || rank > LETTERS.length || factors.some(isRepeated)) return null;
    if (!spreads.every((each) => each !== null)) return null;
    // Booleans must be counted, and einsum would take their "or". Floats count them exactly.
    const counts = spreads.every(({ dtype }) => dtype === "bool");
    const isWide = spreads.every(({ dtype }) => dtype === "int64");
    const inexact = spreads.filter(({ dtype }) => /^(?:float|complex)/.test(dtype));
    if (!counts && !isWide && inexact.length < spreads.length - 1) return null;

    const summed = operations.reducedAxes(reduction, rank);
    const letters = (axes: number[]): string => axes.map((axis) => LETTERS[axis]).join("");
    const kept = [...LETTERS.slice(0, rank).split("").keys()].filter((it) => !summed.includes(it));
    const subscripts = `${spreads.map(({ axes }) => letters(axes)).join(",")}->${letters(kept)}`;
    const isPartial = factors.some((each) => large.has(each));
    const lengths = summed.map((axis) => {
      const { code, axes } = spreads.find((each) => each.axes.includes(axis)) ?? {};
      return code && ` / ${operand(code, ".")}.shape[${axes!.indexOf(axis)}]`;
    });
    if (lengths.includes(undefined)) return null;
    const code = (draft: Draft): string => {
      const operands = spreads.map((it) =>
        counts ? `${operand(it.code, ".")}.astype(float)` : it.code,
      );
      const call = `${draft.library("numpy.einsum")}("${subscripts}", ${operands.join(", ")}${isPartial ? "" : ", optimize=True"})`;
      if (reduction.name === "mean") return call + lengths.join("");
      return counts ? `${call}.astype(int)` : call;
    };
    const { absorbed } = this;
    return { form: "product", callee: "einsum", replaces: sink, absorbed, isPartial, code };
  }

  membership(): Contraction | null {
    const { sink } = this.broadcast;
    const reduction = operations.reductionOf(sink);
    if (reduction?.name !== "any" || reduction.axes?.length !== 1) return null;
    const test = this.open(reduction.args[0]);
    if (!is(test, "Compare") || test.ops[0] !== "==" || this.shape(test).length !== 2) return null;
    const sides = operations.elementwiseOf(test)!.map((each) => this.spread(each, 2));
    const [axis] = operations.reducedAxes(reduction, 2);
    const [items, pool] = [1 - axis, axis].map((own) =>
      sides.find((it) => `${it?.axes}` === `${own}`),
    );
    if (!items || !pool) return null;
    const code = (draft: Draft): string =>
      `${draft.library("numpy.isin")}(${items.code}, ${pool.code})`;
    return { form: "broadcast", callee: "isin", replaces: sink, absorbed: this.absorbed, code };
  }

  /** For each item, how many of a pool lie below or above it. */
  ranks(): Contraction | null {
    const { sink } = this.broadcast;
    const reduction = operations.reductionOf(sink);
    if (reduction?.axes?.length !== 1 || !/^(?:sum|mean|count_nonzero)$/.test(reduction.name))
      return null;
    const test = this.open(reduction.args[0]);
    if (!is(test, "Compare") || !/^[<>]=?$/.test(test.ops.join()) || this.shape(test).length !== 2)
      return null;
    const sides = operations.elementwiseOf(test)!.map((each) => this.spread(each, 2));
    const [axis] = operations.reducedAxes(reduction, 2);
    const [items, pool] = [1 - axis, axis].map((own) =>
      sides.find((it) => `${it?.axes}` === `${own}`),
    );
    if (!items || !pool || ![items, pool].every(({ dtype }) => /^(?:float|int64)/.test(dtype)))
      return null;
    const [op] = test.ops;
    const sign = op.startsWith("<") === (sides[0] === pool) ? "" : "-";
    const code = (draft: Draft): string => {
      const [all, each] = [pool, items].map((side) => sign + operand(side.code, "~"));
      const side = op.endsWith("=") ? "right" : "left";
      const places = `${draft.library("numpy.searchsorted")}(${draft.library("numpy.sort")}(${all}), ${each}, "${side}")`;
      // NaN sorts last, but no number is below or above it.
      const counts =
        items.dtype === "int64"
          ? places
          : `${places} * ~${draft.library("numpy.isnan")}(${items.code})`;
      return reduction.name === "mean" ? `${counts} / len(${pool.code})` : counts;
    };
    return {
      form: "broadcast",
      callee: "searchsorted",
      replaces: sink,
      absorbed: this.absorbed,
      code,
    };
  }

  kronecker(): Contraction | null {
    const { sink } = this.broadcast;
    const [matrix, vector] = operations.productOf(sink) ?? [];
    const applied = matrix && operations.arrayCallOf(this.open(matrix));
    if (!vector || applied?.name !== "kron" || this.shape(vector).length !== 1) return null;
    if (applied.args.some((each) => this.shape(each).length !== 2)) return null;
    const [a, b, x] = [...applied.args, vector].map((each) => operand(each, "."));
    const code = (): string => `(${a} @ ${x}.reshape(-1, ${b}.shape[1]) @ ${b}.T).ravel()`;
    const { absorbed } = this;
    return { form: "product", callee: "two small products", replaces: sink, absorbed, code };
  }
}

export function contractionOf(program: Program, broadcast: Broadcast): Contraction | null {
  const { sink, origin } = broadcast;
  const { call, args = [] } = operations.reductionOf(sink) ?? {};
  const hasOptions =
    args.length > 2 || call?.keywords.some(({ arg }) => !/^(?:axis|ord)$/.test(`${arg}`));
  if (hasOptions || shapeOf(program, origin)?.kind !== "array") return null;
  if (whyImpure(sink, program.knowledge)) return null;
  for (const way of ["distances", "einsum", "membership", "ranks", "kronecker"] as const) {
    const contraction = new Matcher(program, broadcast)[way]();
    if (contraction) return contraction;
  }
  return null;
}

export function contract(contractions: Contraction[]): Rewrite | null {
  // Of two that are nested, the inner one holds the larger array.
  const apart = contractions.filter(
    (each) =>
      !contractions.some(
        (other) => other !== each && descendants(each.replaces).includes(other.replaces),
      ),
  );
  if (apart.length === 0) return null;
  const draft = new Draft(apart[0].replaces);
  for (const each of apart) draft.add(replaceExpression(each.replaces, each.code(draft)));
  draft.add(removeInlined(apart.flatMap(({ absorbed }) => absorbed)));
  const callees = [...new Set(apart.map(({ callee }) => callee))].join(" and ");
  return draft.rewrite(`Use ${callees}, without the intermediate`);
}
