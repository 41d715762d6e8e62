/** Rewrites a reduced broadcast so that it runs over a few rows at a time. */
import * as operations from "../../program/operations";
import type { Program } from "../../program/program";
import { shapeOf } from "../../program/shapes";
import type { Rewrite } from "../../rewrite";
import { codeOf, indent, replaceStatements, type Edit } from "../../syntax/edit";
import { whyChanged, whyImpure } from "../../syntax/effects";
import { readersOf, statementsUpTo, targetOf } from "../../syntax/inline";
import { ancestors, contains, descendants, is, isComprehension } from "../../syntax/query";
import { statementOf } from "../../syntax/query";
import { reachingDefinitions } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression, Name, Statement } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { elementsOf, type Broadcast } from "./broadcasts";

/** With its copies, a block of this many elements fits a second-level cache. */
const BLOCK_ELEMENTS = 2 ** 15;
const ENTANGLED = "The rows of the intermediate cannot be worked out apart from each other.";

/** Which axis of an indexed array becomes a given axis, and the index that says so. */
function sourceAxis(indexes: Expression[], rank: number, axis: number): [number, Expression?] {
  const spread = indexes.flatMap((index): (Expression | undefined)[] =>
    operations.isEllipsis(index) ? Array.from({ length: rank - indexes.length + 1 }) : [index],
  );
  const added = spread.slice(0, axis).filter((index) => index && operations.isNewAxis(index));
  return [axis - added.length, spread[axis]];
}

/** Follows one axis back from the result, and cuts each input along it. */
class Cutter {
  readonly edits: Edit[] = [];
  readonly moved = new Map<Statement, number>();
  /** The code for the length of that axis. */
  length = "";

  constructor(
    private readonly program: Program,
    private readonly large: Set<Expression>,
    private readonly rows: string,
  ) {}

  private shape(node: Expression): number[] {
    return (shapeOf(this.program, node) ?? refuse("The shape of an operand was not seen.")).shape;
  }

  private keepWhole(node: Expression): void {
    if (descendants(node).some((each) => this.large.has(each as Expression))) refuse(ENTANGLED);
  }

  private input(node: Expression, axis: number, index?: Expression): void {
    this.keepWhole(node);
    if (shapeOf(this.program, node)?.kind !== "array") refuse("An operand is not a NumPy array.");
    const code = operand(node, ".");
    this.length ||= axis === 0 ? `len(${codeOf(node)})` : `${code}.shape[${axis}]`;
    this.edits.push(
      index
        ? { from: index.from, to: index.to, text: this.rows }
        : replaceExpression(node, `${code}[${":, ".repeat(axis)}${this.rows}]`),
    );
  }

  private each(operands: Expression[], axisOf: (at: number) => number): void {
    for (const [at, node] of operands.entries()) {
      const axis = axisOf(at);
      if (axis >= 0 && this.shape(node)[axis] !== 1) this.cut(node, axis);
      else this.keepWhole(node);
    }
  }

  cut(node: Expression, axis: number, isLarge = this.large.has(node)): void {
    const rank = this.shape(node).length;
    if (is(node, "Subscript")) {
      const indexes = operations.indexesOf(node);
      const tests = [operations.isNewAxis, operations.isWholeSlice, operations.isEllipsis];
      if (!indexes.every((it) => tests.some((test) => test(it)))) return this.input(node, axis);
      const [source, index] = sourceAxis(indexes, rank, axis);
      return this.large.has(node.value)
        ? this.cut(node.value, source)
        : this.input(node.value, source, index);
    }
    if (!isLarge) return this.input(node, axis);
    if (is(node, "Name")) {
      const steps = reachingDefinitions(node.id, node).map(statementOf);
      const isPlain = (step: Statement, at: number): boolean =>
        (at === 0 ? !!targetOf(step) : is(step, "AugAssign")) && !!statementsUpTo(step, node);
      if (steps.length === 0 || !steps.every(isPlain))
        refuse(`\`${node.id}\` is set in several places.`);
      for (const step of steps) {
        const [before, value] = [this.moved.get(step), step.children.at(-1) as Expression];
        this.moved.set(step, axis);
        if (before === undefined) this.each([value], () => axis - rank + this.shape(value).length);
        else if (before !== axis) refuse(ENTANGLED);
      }
      return;
    }
    const operands = operations.elementwiseOf(node);
    if (operands) return this.each(operands, (at) => axis - rank + this.shape(operands[at]).length);
    const reduction = operations.reductionOf(node);
    if (reduction) {
      const all = [...this.shape(reduction.args[0]).keys()];
      const summed = reduction.keepsAxes ? [] : operations.reducedAxes(reduction, all.length);
      return this.cut(reduction.args[0], all.filter((each) => !summed.includes(each))[axis]);
    }
    const einsum = operations.einsumOf(node);
    if (einsum)
      return this.each(einsum.operands, (at) => einsum.inputs[at].indexOf(einsum.output[axis]));
    const factors = operations.productOf(node);
    if (factors && this.shape(factors[1]).length <= 2) {
      const [left, right] = factors.map((each) => this.shape(each).length);
      return this.each(factors, (at) => (axis < left - 1 ? [axis, -1] : [-1, right - 1])[at]);
    }
    const { name = "", args = [] } = operations.arrayCallOf(node) ?? {};
    if (!name.endsWith("outer") || args.some((each) => this.shape(each).length !== 1))
      refuse(ENTANGLED);
    this.each(args, (at) => (at === axis ? 0 : -1));
  }
}

/** Gives the statements from the first that moves to the last before the reduction. */
function checkMovable(program: Program, sink: Expression, moved: Statement[]): Statement[] {
  const home = statementOf(sink);
  const isConditional = ancestors(sink).some(
    (each) =>
      contains(home, each) && (isComprehension(each) || is(each, "Lambda", "IfExp", "BoolOp")),
  );
  if (isConditional || "body" in home) refuse("The reduction is not a statement of its own.");
  const between = moved.length > 0 ? statementsUpTo(moved[0], sink)! : [];
  const staying = between.filter((each) => !moved.includes(each));
  for (const statement of moved) {
    const target = statement.children[0] as Name;
    if (!readersOf(target).every((use) => contains([...moved, sink], use)))
      refuse(`\`${target.id}\` is also needed whole.`);
  }
  for (const value of [...moved.map((each) => each.children.at(-1)!), sink]) {
    const later = staying.filter(({ from }) => from > value.from);
    const why = whyImpure(value, program.knowledge) ?? whyChanged(value, later, program.knowledge);
    if (why) refuse(`The intermediate ${why}.`);
  }
  return between;
}

export function inBlocks(program: Program, { sink, origin, large }: Broadcast): Rewrite {
  const home = statementOf(sink);
  const draft = new Draft(home);
  const [blocks, start, rows] = ["blocks", "start", "rows"].map((name) => draft.fresh(name));
  const cutter = new Cutter(program, large, rows);
  const reduction = operations.reductionOf(sink);
  const isTotal = elementsOf(program, sink) === 1;
  if (isTotal && !/^(?:sum|min|max|any|all|count_nonzero)$/.test(reduction?.name ?? ""))
    refuse("The blocks' results could not simply be joined.");
  const whole = isTotal ? reduction!.args[0] : sink;
  cutter.cut(whole, 0, true);
  const moved = [...cutter.moved.keys()].sort((a, b) => a.from - b.from);
  const between = checkMovable(program, sink, moved);

  const row = elementsOf(program, origin) / shapeOf(program, whole)!.shape[0];
  const step = 2 ** Math.max(0, Math.round(Math.log2(BLOCK_ELEMENTS / row)));
  const body = [
    `${rows} = slice(${start}, ${start} + ${step})`,
    ...moved.map((statement) => codeOf([statement], cutter.edits)),
    `${blocks}.append(${codeOf(sink, cutter.edits)})`,
  ];
  const join = isTotal ? reduction!.name.replace("count_nonzero", "sum") : "concatenate";
  const joined = replaceExpression(sink, `${draft.library(`numpy.${join}`)}(${blocks})`);
  const code = [
    ...between.filter((each) => !moved.includes(each)).map((each) => codeOf([each])),
    `${blocks} = []`,
    `for ${start} in range(0, ${cutter.length} or 1, ${step}):`,
    indent(body.join("\n")),
    codeOf([home], [joined]),
  ];
  draft.add(replaceStatements([...between, home], code.join("\n")));
  return draft.rewrite("Work through the rows in blocks that fit the cache");
}
