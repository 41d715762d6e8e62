import { sum } from "../../../../analysis/statistics";
import type { Program } from "../../program/program";
import { argumentsFor, functionsOf } from "../../syntax/aliases";
import {
  descendants,
  dottedName,
  enclosingFunction,
  enclosingLoops,
  is,
  statementOf,
} from "../../syntax/query";
import { assignedValue, reachingDefinitions, valueOf } from "../../syntax/scopes";
import type { Expression, Loop, Node, Statement } from "../../syntax/tree";
import { found, type Detector, type Found } from "../detector";
import { indexingOf, seenValue } from "../python-loop/numeric";
import { headOf } from "../python-loop/scalar-work";
import { compiledWalks } from "./compiled";
import { rewriteSlices } from "./rewrite";
import { memoryOrder } from "./rule";
import { CACHE_LINE_BYTES, layoutOf } from "./strides";

/** A shorter slice costs more to make than to read. */
const LEAST_LENGTH = 300;
/** The most that a missed cache line adds to an element, and the share of the time that this can be. */
const MISS_SECONDS = 1.2e-8;
const SAVED_SHARE = 0.7;
/** Their time goes to computing, or to a copy that they make once. */
const COSTLY =
  /sort|median|percentile|quantile|fft|linalg\.(?!norm)|^scipy\.|unique|convolve|correlate|polyfit|histogram|interp/;

/** A slice whose elements each lie in a cache line of their own. */
interface Sweep {
  /** Where it is taken. */
  node: Expression;
  array: Expression;
  outer: string;
  strideBytes: number;
  length: number;
}

function sweepOf(program: Program, node: Expression): Sweep | null {
  if (!is(node, "Subscript")) return null;
  const { base, indices } = indexingOf(node);
  const layout = layoutOf(seenValue(program, base));
  if (!layout || !dottedName(base)) return null;
  const { shape, strides, itemBytes } = layout;
  const places: (Expression | undefined)[] = indices.flatMap((index) =>
    is(index, "Constant") && index.type === "Ellipsis"
      ? shape.slice(indices.length - 1).map(() => undefined)
      : index,
  );
  const swept = shape.flatMap((length, at) =>
    length > 1 && (!places[at] || is(places[at], "Slice")) ? at : [],
  );
  const adjacent = places[strides.indexOf(itemBytes)];
  const [outer] = adjacent && !is(adjacent, "Slice") ? descendants(adjacent, "Name") : [];
  if (!outer || swept.length === 0 || seenValue(program, outer)?.shape) return null;
  const strideBytes = Math.min(...swept.map((at) => strides[at]));
  return {
    node,
    array: base,
    outer: outer.id,
    strideBytes,
    length: swept.reduce((size, at) => size * shape[at], 1),
  };
}

/** As in `for column in table.T`, where the recorder saw the strides of the slice itself. */
function itemOf(program: Program, node: Expression): Sweep | null {
  const { shape, strides, bytes } = program.valueOf(node) ?? {};
  const [definition] = is(node, "Name") ? reachingDefinitions(node.id, node) : [];
  const loop = enclosingLoops(node)
    .flatMap((each): Node[] => ("generators" in each ? each.generators : [each]))
    .find(
      (each) => is(each, "For", "comprehension") && descendants(each.target).includes(definition),
    );
  if (!is(loop, "For", "comprehension") || !shape?.length || !strides || !bytes) return null;
  const array = descendants(loop.iter, "Name", "Attribute").find((each) =>
    layoutOf(seenValue(program, each)),
  );
  const length = shape.reduce((a, b) => a * b);
  const strideBytes = (Math.min(...strides.map(Math.abs)) * bytes) / length;
  return array ? { node: loop.iter, array, outer: dottedName(node)!, strideBytes, length } : null;
}

/** Follows a name back to the slice that it was given, in its own function or by a caller. */
function originOf(program: Program, node: Expression, hops = 0): Sweep | null {
  if (!is(node, "Name") || hops > 2) return sweepOf(program, node);
  const value = valueOf(node);
  if (value) return originOf(program, value, hops + 1);
  const [parameter] = reachingDefinitions(node.id, node);
  const callee = enclosingFunction(node);
  if (!callee || !is(parameter, "arg")) return itemOf(program, node);
  const given = program.hot
    .flatMap(({ statement }) => descendants(headOf(statement), "Call"))
    .filter(({ func }) => functionsOf(func, program.knowledge).includes(callee))
    .flatMap((call) => argumentsFor(call, callee, parameter));
  return given.map((each) => originOf(program, each, hops + 1)).find(Boolean) ?? null;
}

function sweepsIn(program: Program, statement: Statement): Sweep[] {
  const head = headOf(statement);
  const nameOf = (call: Node): string =>
    (is(call, "Call") && (program.nameOfCall(call) ?? dottedName(call.func))) || "";
  if (descendants(head, "Call").some((call) => COSTLY.test(nameOf(call)))) return [];
  return descendants(head, "Name", "Subscript")
    .filter(
      (node) =>
        !(is(node, "Name") && assignedValue(node)) &&
        !(
          is(node.parent, "Subscript") &&
          node.parent.value === node &&
          !is(node.parent.slice, "Slice")
        ),
    )
    .flatMap((node) => originOf(program, node) ?? [])
    .filter(({ strideBytes, length }) => strideBytes >= CACHE_LINE_BYTES && length >= LEAST_LENGTH);
}

function slicedWalks(program: Program): Found[] {
  const uses = program.hot.flatMap(({ statement, seconds }) => {
    const sweeps = sweepsIn(program, statement);
    const [sweep] = sweeps;
    if (!sweep) return [];
    const { trips } = program.tripsOf(statement);
    const misses = trips * sum(sweeps.map(({ length }) => length));
    const saving = Math.min(SAVED_SHARE * seconds, misses * MISS_SECONDS);
    const loop: Loop | undefined =
      enclosingLoops(sweep.node)[0] ??
      (is(sweep.node.parent, "For") ? sweep.node.parent : undefined);
    return trips > 1
      ? [{ statement, sweep, seconds, saving, loop, group: loop ?? enclosingFunction(sweep.node) }]
      : [];
  });
  return [...new Set(uses.map(({ group }) => group))].map((group) => {
    const own = uses.filter((use) => use.group === group);
    const [{ sweep, loop }] = own;
    const value = seenValue(program, sweep.array)!;
    const isFortran = Math.abs(value.strides![0]) < Math.abs(value.strides!.at(-1)!);
    const arrays = new Map(
      own
        .flatMap(({ statement }) => sweepsIn(program, statement))
        .map(({ array }) => [dottedName(array), array]),
    );
    return found(memoryOrder, {
      at: statementOf(sweep.node),
      line: sweep.node.line,
      region: own.map(({ statement }) => statement),
      seconds: sum(own.map(({ seconds }) => seconds)),
      saving: sum(own.map(({ saving }) => saving)),
      facts: { ...sweep, array: { ...value, name: dottedName(sweep.array)! }, isFortran },
      rewrites: () => rewriteSlices(program, loop, [...arrays.values()], isFortran),
    });
  });
}

export const detectMemoryOrder: Detector = (program) => [
  ...slicedWalks(program),
  ...compiledWalks(program),
];
