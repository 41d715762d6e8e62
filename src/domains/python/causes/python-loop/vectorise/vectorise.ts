/** Chooses which loops of a nest become axes of whole arrays, and makes the edit. */
import { sum } from "../../../../../analysis/statistics";
import type { Program } from "../../../program/program";
import { indent, replaceStatements, type Edit } from "../../../syntax/edit";
import { calledName } from "../../../syntax/imports";
import { ancestors, descendants, dottedName, enclosingLoops, is } from "../../../syntax/query";
import { replaceExpression } from "../../../syntax/substitute";
import type { Loop, Node, NodeOf } from "../../../syntax/tree";
import { extentOf } from "../nests";
import { numericOf, sizeOf } from "../numeric";
import { Obstacle, refuse, tried } from "../obstacle";
import { refuseOverflow } from "../overflow";
import { summed, vectorOf, within } from "./expressions";
import { wholeLoop, type Choice } from "./statements";
import { member, named, ROW, spread, type Job, type Scope } from "./vector";

type For = NodeOf<"For">;

export interface Vectorised {
  edits: Edit[];
  /** The variables of the loops that went, and of those inside them that stayed. */
  gone: string[];
  kept: string[];
  /** For one run of the nest, in trips of a plain loop. */
  cost: number;
}

/** What a statement on arrays costs to start, and for each element, in trips of a plain loop. */
const CALL_COST = 4;
const ELEMENT_COST = 0.02;
/** No new array is longer than this, or than one that the loop has already. */
const MOST_ELEMENTS = 4e6;
const MOST_INNER_LOOPS = 5;
const USUAL_EXTENT = 100;

const innerLoops = (loop: Loop): For[] =>
  descendants(loop.children, "For").filter((each) => enclosingLoops(each)[0] === loop);

const extent = (program: Program, loop: Loop): number => extentOf(program, loop) ?? USUAL_EXTENT;

/** Infinite where the arrays would be too long. */
function costOf(program: Program, loop: For, choice: Choice, most: number, outerWidth = 1): number {
  const [width, times] = choice.has(loop)
    ? [outerWidth * extent(program, loop), 1]
    : [outerWidth, extent(program, loop)];
  if (width > most) return Infinity;
  const own = width > 1 ? CALL_COST + ELEMENT_COST * width : 1;
  return (
    times * (own + sum(innerLoops(loop).map((each) => costOf(program, each, choice, most, width))))
  );
}

function scopeFor(program: Program, at: Node): Scope {
  if (
    ancestors(at).some(
      (each) => is(each, "Try") && each.handlers.length > 0 && enclosingLoops(each).length > 0,
    )
  )
    refuse("is in a `try`, and whole arrays raise other errors");
  refuseOverflow(program, at);
  const tensors = descendants(at, "Name", "Attribute").filter((each) => {
    const numeric = is(each.parent, "Subscript", "For", "Call") && numericOf(program, each);
    return numeric && numeric.holder === "torch" && numeric.shape.length > 0;
  });
  const model = tensors.find((each) => numericOf(program, each)?.element === "float") ?? tensors[0];
  if (!model && !program.hasPackage("numpy")) refuse("would need NumPy, which is not installed");
  const job: Job = {
    program,
    at,
    library: model ? "torch" : "numpy",
    model: model && dottedName(model)!,
    imports: [],
    newNames: [],
    mayWarn: false,
    draws: new Map(),
  };
  return { job, axes: [], names: new Map(), unset: new Set(), mask: null, isGuarded: false };
}

function replaced(program: Program, loop: For, choice: Choice): Edit[] {
  const scope = scopeFor(program, loop);
  const { job } = scope;
  const block = { ...scope, totals: new Map(), pinned: new Map(), isRepeated: false };
  let code = wholeLoop(loop, block, choice).join("\n") || "pass";
  if (job.mayWarn && job.library === "numpy")
    code = `with ${named(job, "errstate")}(all="ignore"):\n${indent(code)}`;
  return [...job.imports, ...replaceStatements(loop, code)];
}

const variableOf = ({ target }: NodeOf<"For" | "comprehension">): string =>
  descendants(target, "Name")[0]?.id ?? "_";

/** The most trips that may be done at once. Each takes as much memory as the rows it works on. */
function widthFor(program: Program, loop: Loop): number {
  const values = descendants(loop, "Name", "Attribute", "Subscript").flatMap((node) => {
    const numeric = numericOf(program, node);
    return numeric ? [{ node, size: sizeOf(numeric) || USUAL_EXTENT }] : [];
  });
  const rows = values.filter(({ node }) => is(node, "Subscript")).map(({ size }) => size);
  return Math.max(MOST_ELEMENTS, ...values.map(({ size }) => 1.5 * size)) / Math.max(1, ...rows);
}

/** The cheapest way in which the loop itself goes. */
function asAxis(program: Program, loop: For): Vectorised | Obstacle {
  const inner = descendants(loop.body, "For");
  const most = widthFor(program, loop);
  const choices = inner
    .slice(0, MOST_INNER_LOOPS)
    .reduce<For[][]>((all, each) => all.flatMap((some) => [some, [...some, each]]), [[loop]])
    .map((loops) => ({ loops, cost: costOf(program, loop, new Set(loops), most) }))
    .filter(({ cost }) => cost < Infinity)
    .toSorted((a, b) => a.cost - b.cost);
  let obstacle = new Obstacle("would need too much memory as whole arrays");
  for (const { loops, cost } of choices) {
    const edits = tried(() => replaced(program, loop, new Set(loops)));
    if (edits instanceof Obstacle) obstacle = edits;
    else {
      const kept = inner.filter((each) => !loops.includes(each));
      return { edits, gone: loops.map(variableOf), kept: kept.map(variableOf), cost };
    }
  }
  return obstacle;
}

function comprehension(program: Program, loop: NodeOf<"ListComp" | "GeneratorExp">): Vectorised {
  const scope = scopeFor(program, loop);
  const { job } = scope;
  const call = is(loop.parent, "Call") && loop.parent.children.length === 2 ? loop.parent : null;
  const taker = calledName(call);
  const done = (edit: Edit): Vectorised => ({
    edits: [...job.imports, edit],
    gone: loop.generators.map(variableOf),
    kept: [],
    cost: 0,
  });
  if (extent(program, loop) > 5 * widthFor(program, loop))
    refuse("would need too much memory as whole arrays");
  if (call && taker === "sum") return done(replaceExpression(call, summed(loop, scope).code));
  if (!is(loop, "ListComp")) refuse("yields its values one at a time");

  let [inner, { elt }] = [within(loop, scope), loop];
  const isNested = is(elt, "ListComp") && !inner.mask && loop.generators.length === 1;
  if (isNested && is(elt, "ListComp") && elt.generators.length === 1)
    [inner, { elt }] = [within(elt, inner), elt];
  const value = vectorOf(elt, inner);
  if (
    job.mayWarn ||
    (isNested && inner.mask) ||
    (value.axes.includes(ROW) && inner.axes.length > 1)
  )
    refuse("has a condition that whole arrays would pass over");
  const { code } = spread(value, value.axes.includes(ROW) ? [...inner.axes, ROW] : inner.axes, job);
  const flat = !isNested && inner.axes.length > 1 ? member(code, ".ravel()") : code;
  const items = inner.mask ? member(code, `[${spread(inner.mask, inner.axes, job).code}]`) : flat;
  if (call && /^(?:numpy\.(?:array|asarray)|torch\.stack)$/.test(taker ?? "") && !value.isView)
    return done(replaceExpression(call, items));
  if (call && taker?.startsWith("numpy.") && taker !== "numpy.asarray")
    return done(replaceExpression(loop, items));
  const isPlain = value.isNative || isNested;
  return done(replaceExpression(loop, isPlain ? member(items, ".tolist()") : `list(${items})`));
}

/** The cheapest rewrite of a loop, or of those inside it. Else what stops the innermost. */
export function vectorise(program: Program, loop: Loop): Vectorised | Obstacle {
  if (is(loop, "ListComp", "GeneratorExp")) return tried(() => comprehension(program, loop));
  if (!is(loop, "For", "While")) return new Obstacle("builds a set or a dictionary");
  const whole = is(loop, "For") ? asAxis(program, loop) : new Obstacle("is a `while` loop");
  const inside = descendants(loop.body, "For", "While", "ListComp", "GeneratorExp").filter(
    (each) =>
      enclosingLoops(each)[0] === loop &&
      !ancestors(each).some((above) => is(above, "ListComp", "GeneratorExp")),
  );
  const results = inside.map((each) => {
    const plain = is(each, "For")
      ? costOf(program, each, new Set(), Infinity)
      : extent(program, each);
    const result = vectorise(program, each);
    if (result instanceof Obstacle) return { plain, result };
    return {
      plain,
      result: result.cost < plain ? result : new Obstacle("is too short for whole arrays to pay"),
    };
  });
  const parts = results.flatMap(({ result }) => (result instanceof Obstacle ? [] : result));
  const each = sum(
    results.map(({ plain, result }) =>
      result instanceof Obstacle ? plain : Math.max(CALL_COST, result.cost),
    ),
  );
  const cost = extent(program, loop) * (1 + each);
  if (!(whole instanceof Obstacle) && (parts.length === 0 || whole.cost <= cost)) return whole;
  if (parts.length === 0)
    return (
      results
        .toSorted((a, b) => b.plain - a.plain)
        .map(({ result }) => result)
        .find((result) => !/too short/.test((result as Obstacle).message)) ?? whole
    );
  return {
    edits: parts.flatMap(({ edits }) => edits),
    gone: parts.flatMap(({ gone }) => gone),
    kept: parts.flatMap(({ kept }) => kept),
    cost,
  };
}
