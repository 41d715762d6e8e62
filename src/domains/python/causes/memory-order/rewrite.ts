import type { Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import { argumentsFor, functionsOf, referencesOf } from "../../syntax/aliases";
import { codeOf, type Edit } from "../../syntax/edit";
import { whyImpure } from "../../syntax/effects";
import { calledName, rangeOf } from "../../syntax/imports";
import {
  argumentOf,
  descendants,
  dottedName,
  enclosingClass,
  enclosingFunction,
} from "../../syntax/query";
import { is, moduleOf, textOf } from "../../syntax/query";
import { assignedValue, isReadAfter, reachingDefinitions } from "../../syntax/scopes";
import { spell } from "../../syntax/spell";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, Loop, Module, Node, NodeOf } from "../../syntax/tree";
import { assignedIn, isAccumulated, refuseDependence } from "../python-loop/dependence";
import { formatNames } from "../python-loop/facts";
import type { Edits } from "../python-loop/numba/compile";
import { seenValue } from "../python-loop/numeric";
import { Obstacle, refuse, tried } from "../python-loop/obstacle";
import { rewriteOf, wholeArrays } from "../python-loop/rewrite";
import { vectorise } from "../python-loop/vectorise/vectorise";

const MOST_HOPS = 4;
/** What these give depends on the order in memory: other bytes, or a copy where there was a view. */
const SHOWS_ORDER = /^(?:view|data|strides|flags|ctypes)$/;
const FLATTENS = /^(?:ravel|reshape)$/;

const modulesOf = (program: Program): Module[] =>
  program.recording.sources.flatMap(({ file }) => program.module(file) ?? []);

/** The expressions that make an array, back through names, attributes, arguments and results. */
function makersOf(program: Program, node: Expression, hops = 0): Expression[] {
  const follow = (values: Expression[]): Expression[] => {
    if (values.length === 0 || hops > MOST_HOPS) refuse("takes an array whose origin is not clear");
    return values.flatMap((each) => makersOf(program, each, hops + 1));
  };
  if (is(node, "Attribute") && dottedName(node.value) === "self") {
    const stores = descendants(enclosingClass(node) ?? [], "Attribute").filter(
      (each) => dottedName(each) === dottedName(node),
    );
    return follow(stores.flatMap((each) => assignedValue(each) ?? []));
  }
  if (is(node, "Name")) {
    const definitions = reachingDefinitions(node.id, node).filter(
      ({ parent }) => !is(parent, "AugAssign"),
    );
    return follow(
      definitions.flatMap((definition) => {
        if (!is(definition, "arg")) return assignedValue(definition) ?? follow([]);
        const callee = definition.parent as NodeOf<"FunctionDef">;
        return descendants(modulesOf(program), "Call")
          .filter(({ func }) => functionsOf(func, program.knowledge).includes(callee))
          .flatMap((call) => argumentsFor(call, callee, definition));
      }),
    );
  }
  const [callee, other] = is(node, "Call") ? functionsOf(node.func, program.knowledge) : [];
  if (!callee || other || callee.decorators.length > 0) return [node];
  const results = descendants(callee, "Return").filter(
    (each) => enclosingFunction(each) === callee,
  );
  return follow(results.flatMap(({ value }) => value ?? []));
}

function inOtherOrder(program: Program, maker: Expression, isFortran: boolean): Edit[] {
  const order = isFortran ? "C" : "F";
  if (
    is(maker, "Call") &&
    /^numpy\.(?:(?:zeros|ones|empty|full)(?:_like)?|array)$/.test(calledName(maker) ?? "")
  ) {
    const given = argumentOf(maker, null, "order");
    const { to } = maker.children.at(-1)!.parens ?? maker.children.at(-1)!;
    return [
      given ? replaceExpression(given, `"${order}"`) : { from: to, to, text: `, order="${order}"` },
    ];
  }
  // A copy would not follow later changes to what it was a view of, nor pass its own on.
  const isChanged = descendants(modulesOf(program), "Subscript", "AugAssign").some((each) => {
    const target = is(each, "AugAssign") ? each.target : each.ctx !== "load" && each.value;
    return (
      target &&
      referencesOf(target, 0, program.knowledge).some(({ variable }) =>
        referencesOf(maker, 0, program.knowledge).some((source) => source.variable === variable),
      )
    );
  });
  if (isChanged) refuse("takes a view of an array that is changed");
  const convert = spell(`numpy.${isFortran ? "ascontiguousarray" : "asfortranarray"}`, maker);
  const inner =
    is(maker, "Call") && calledName(maker) === "numpy.asfortranarray" ? maker.args[0] : maker;
  return [...convert.edits, replaceExpression(maker, `${convert.text}(${codeOf(inner)})`)];
}

function reordered(program: Program, arrays: Expression[], isFortran: boolean): Rewrite {
  const names = arrays.map(
    (array) => dottedName(array) ?? refuse("takes an array whose origin is not clear"),
  );
  if (arrays.some((array) => seenValue(program, array)?.type !== "numpy.ndarray"))
    refuse("works on what is not a plain NumPy array");
  for (const { value, attr, parent } of descendants(modulesOf(program), "Attribute")) {
    const isKept = FLATTENS.test(attr) && is(parent?.parent, "Assign", "Subscript");
    if (names.includes(dottedName(value) ?? "") && (SHOWS_ORDER.test(attr) || isKept))
      refuse(`works on \`${dottedName(value)}\`, whose order in memory is relied on`);
  }
  const edits: Edits = new Map();
  for (const maker of arrays.flatMap((array) => makersOf(program, array)))
    edits.set(moduleOf(maker), [
      ...(edits.get(moduleOf(maker)) ?? []),
      ...inOtherOrder(program, maker, isFortran),
    ]);
  const title = `Store ${formatNames(names)} in ${isFortran ? "C" : "Fortran"} order`;
  return { ...rewriteOf(title, edits, arrays[0]), within: undefined };
}

/** Exchanges the heads of two loops of a nest that has nothing between them. */
function swapped(program: Program, outer: Node, inner: Node): Rewrite {
  const nest: NodeOf<"For">[] = [];
  for (let loop = outer; nest.at(-1) !== inner; loop = nest.at(-1)!.body[0]) {
    if (!is(loop, "For") || loop.orelse.length > 0 || (loop !== inner && loop.body.length > 1))
      refuse("has statements between its outer and its inner loop");
    nest.push(loop);
  }
  const [first, last] = [nest[0], nest.at(-1)!];
  const assigned = assignedIn([first]);
  if (
    nest.some(
      (loop) => !rangeOf(loop) || descendants(loop.iter, "Name").some(({ id }) => assigned.has(id)),
    )
  )
    refuse("has bounds that depend on each other");
  const [reason] = descendants(last.body, "Call").flatMap(
    (call) => whyImpure(call, program.knowledge) ?? [],
  );
  if (reason || descendants(last.body, "Break", "Return").length > 0)
    refuse(reason ?? "may end early");
  for (const name of assignedIn(last.body)) {
    const isOwn = descendants(last.body, "Name").every(
      (use) =>
        use.id !== name ||
        (use.ctx !== "load" && !is(use.parent, "AugAssign")) ||
        reachingDefinitions(name, use).every(({ from }) => last.from < from && from < use.from),
    );
    if (!isAccumulated(name, last) && (!isOwn || isReadAfter(name, first)))
      refuse(`carries \`${name}\` from one trip to the next`);
  }
  // One loop may carry a dependence, since its own trips keep their order.
  const obstacles = nest
    .map((loop) => tried(() => refuseDependence(program, { ...loop, body: first.body })))
    .filter(Boolean);
  if (obstacles.length > 1) throw obstacles[0];

  const isParallel = calledName(first.iter) !== "range";
  if (isParallel && descendants(last.body, "AugAssign").length + obstacles.length > 0)
    refuse("runs in parallel, and its trips would then add to the same elements");
  const head = (loop: NodeOf<"For">, other: NodeOf<"For">): Edit => {
    const [own, theirs] = [loop.iter, other.iter] as NodeOf<"Call">[];
    const text = `${textOf(other.target)} in ${textOf(own.func)}${textOf(theirs).slice(textOf(theirs.func).length)}`;
    return { from: loop.target.from, to: loop.iter.to, text };
  };
  const title = `Swap the loops over ${formatNames([first, last].map(({ target }) => textOf(target)))}`;
  return rewriteOf(
    title,
    new Map([[moduleOf(first), [head(first, last), head(last, first)]]]),
    first,
  );
}

function gathered(results: (Rewrite | Obstacle)[]): Rewrites {
  const candidates = results.flatMap((each) => (each instanceof Obstacle ? [] : each));
  return candidates.length > 0
    ? { candidates }
    : { candidates, obstacle: `The loop ${(results[0] as Obstacle).message}.` };
}

export function rewriteCompiled(
  program: Program,
  outer: Node,
  inner: Node,
  arrays: Expression[],
  isFortran: boolean,
): Rewrites {
  const relaid = arrays.length > 0 ? [tried(() => reordered(program, arrays, isFortran))] : [];
  return gathered([tried(() => swapped(program, outer, inner)), ...relaid]);
}

export function rewriteSlices(
  program: Program,
  loop: Loop | undefined,
  arrays: Expression[],
  isFortran: boolean,
): Rewrites {
  const whole = loop && vectorise(program, loop);
  const atOnce = !whole || whole instanceof Obstacle ? [] : [wholeArrays(whole, loop)];
  return gathered([tried(() => reordered(program, arrays, isFortran)), ...atOnce]);
}
