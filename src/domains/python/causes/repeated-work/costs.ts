/** Shares a statement's time among its expressions, by its frames, its samples and its sizes. */
import { sum } from "../../../../analysis/statistics";
import type { Activity } from "../../program/activities";
import { calleesOf } from "../../program/callers";
import type { Program } from "../../program/program";
import { lengthOf, shapeOf } from "../../program/shapes";
import { allArguments } from "../../syntax/aliases";
import { calledName, rangeOf } from "../../syntax/imports";
import {
  contains,
  enclosingLoops,
  is,
  isComprehension,
  isExpression,
  moduleOf,
} from "../../syntax/query";
import type { Expression, Generator, Statement } from "../../syntax/tree";
import { expressionsOf } from "../sites";

const REDUCING =
  /^(?:len|int|float|sum|min|max|mean|std|var|median|norm|percentile|quantile|any|all|count|index)$/;
const SORTING =
  /sort|unique|median|percentile|quantile|fft|hist|conv|filter|eig|svd|inv|solve|chol|interp|tree|corr|cov|group|merge/i;
const TRANSCENDENTAL = /^(?:exp|log|sin|cos|tan|arc|power|erf|gamma|std|var|normal)/;
const BUILT_IN = /^(?:sum|min|max|list|set|dict|tuple|Counter|array|join|split|count|index)$/;

const lastName = (node: Expression): string =>
  is(node, "Call")
    ? is(node.func, "Attribute")
      ? node.func.attr
      : (calledName(node)?.split(".").at(-1) ?? "")
    : "";

function sizeOf(program: Program, node: Expression): number {
  const value = shapeOf(program, node) ?? program.valueOf(node);
  const size =
    value && ("length" in value ? value.length : (value.shape?.reduce((a, b) => a * b, 1) ?? 1));
  if (size !== undefined && !Number.isNaN(size)) return size;
  if (isComprehension(node)) return tripsOf(program, node.generators);
  if (is(node, "Call") && REDUCING.test(lastName(node)) && node.keywords.length === 0) return 1;
  if (is(node, "Subscript") && is(node.slice, "Name") && sizeOf(program, node.slice) <= 1) return 1;
  return Math.max(1, ...node.children.filter(isExpression).map((child) => sizeOf(program, child)));
}

const tripsOf = (program: Program, generators: Generator[]): number =>
  generators.reduce((trips, each) => {
    const bounds = rangeOf(each);
    return trips * (bounds ? lengthOf(program, bounds.stop) || 100 : sizeOf(program, each.iter));
  }, 1);

/** Of one evaluation, in rough microseconds. Only the ratios matter. */
function workOf(program: Program, node: Expression): number {
  const size = (each: Expression): number => sizeOf(program, each);
  if (is(node, "Call")) {
    const name = lastName(node);
    const inputs = [
      ...allArguments(node),
      ...(is(node.func, "Attribute") ? [node.func.value] : []),
    ];
    const factor = SORTING.test(name)
      ? 30
      : BUILT_IN.test(name) && !/^numpy\.(?!array)/.test(calledName(node) ?? "")
        ? 10
        : TRANSCENDENTAL.test(name)
          ? 8
          : 1;
    if (/^(?:len|int|float|range|abs|append|get|reshape|ravel)$/.test(name) && size(node) <= 1)
      return 0.1;
    return 1 + (factor * Math.max(size(node), ...inputs.map(size))) / 1000;
  }
  if (is(node, "BinOp") && node.op === "@")
    return (
      1 +
      Math.sqrt(size(node.left) * size(node.right) * size(node)) / 1e4 +
      Math.max(size(node.left), size(node.right)) / 3000
    );
  if (is(node, "BinOp", "UnaryOp", "Compare")) {
    const most = Math.max(size(node), ...node.children.filter(isExpression).map(size));
    return most > 1 ? 1 + most / 1000 : 0.05;
  }
  if (is(node, "Subscript"))
    return (
      0.1 +
      (node.ctx === "store" || (!is(node.slice, "Slice", "Tuple") && size(node.slice) > 1)
        ? size(node) / 500
        : 0)
    );
  return 0.01;
}

/** The calls of a statement that a stack was inside, where its frames tell. */
function callsAt(
  program: Program,
  statement: Statement,
  nodes: Expression[],
  { calls }: Activity,
): Expression[] {
  const { file } = moduleOf(statement);
  const isHere = (at: number): boolean =>
    calls[at]?.file === file &&
    statement.line <= calls[at].line &&
    calls[at].line <= statement.endLine;
  const depth = calls.findIndex(
    (_, at) =>
      isHere(at) &&
      !calls.some((later, below) => below > at && later.name.endsWith(">") && isHere(below)),
  );
  const next = calls[depth + 1];
  if (!next) return [];
  const words = next.name
    .split(".")
    .map((word) => word.replace(/^_a(?=m[ai])|^_+|_dispatcher$/g, ""));
  return nodes.filter((node) => {
    if (!is(node, "Call")) return false;
    const callees = calleesOf(program, node.func);
    return next.library === null
      ? callees.some(({ line }) => line === next.defined)
      : words.includes(lastName(node));
  });
}

/** Seconds for each of a statement's own expressions, without those of its parts. */
export function costsOf(program: Program, statement: Statement): Map<Expression, number> {
  const nodes = expressionsOf(statement);
  const isUsers = (node: Expression): boolean =>
    is(node, "Call") && calleesOf(program, node.func).length > 0;
  const work = new Map(
    nodes.map((node) => {
      const inner = enclosingLoops(node)
        .filter(isComprehension)
        .filter((each) => contains(statement, each));
      const trips = tripsOf(
        program,
        inner.flatMap(({ generators }) => generators),
      );
      return [node, trips * (isUsers(node) ? 0.1 : workOf(program, node))];
    }),
  );
  // Samples fall on calls more than their share, so they never decide alone.
  const spots = program
    .spotsOf(statement)
    .filter(({ node }) => isExpression(node) && !isUsers(node));
  const samples = sum(spots.map((spot) => spot.samples));
  const trust = (0.6 * samples) / (samples + 10);
  const total = sum([...work.values()]);
  const weightOf = (node: Expression): number =>
    ((1 - trust) * work.get(node)!) / total +
    (samples &&
      (trust * sum(spots.map((spot) => (spot.node === node ? spot.samples : 0)))) / samples);

  const weights = new Map(nodes.map((node) => [node, weightOf(node)]));
  const costs = new Map(nodes.map((node) => [node, 0]));
  const heads = is(statement, "For")
    ? [statement.iter]
    : is(statement, "If", "While")
      ? [statement.test]
      : is(statement, "With")
        ? statement.items
        : [statement];
  const activities = program
    .activitiesIn(heads)
    .map((each) => ({ seconds: each.seconds, owners: callsAt(program, statement, nodes, each) }));
  const framed = new Set(activities.flatMap(({ owners }) => owners));
  const frameless = nodes.filter((node) => !framed.has(node));
  for (const { seconds, owners } of activities) {
    const among = owners.length > 0 ? owners : frameless;
    const whole = sum(among.map((node) => weights.get(node)!));
    for (const node of among)
      costs.set(node, costs.get(node)! + (seconds * weights.get(node)!) / whole);
  }
  return costs;
}
