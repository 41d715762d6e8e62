/** The places where a library is called on very little, very often. */
import { libraryCallsOf, secondsOf, type Program } from "../../program/program";
import type { Call as Frame } from "../../program/steps";
import { argumentOf, enclosingLoops, is, isComprehension, statementOf } from "../../syntax/query";
import type { Expression, Node, Statement } from "../../syntax/tree";
import { drivingLoop } from "../callers";
import { callsMade, lambdaCalls } from "../repeated-work/calls";
import { timesRun } from "../sites";
import { pointCallAt } from "./points";
import type { Form } from "./rule";
import {
  callbackOf,
  cellAt,
  conditionsOf,
  groupingOf,
  isByRow,
  methodAt,
  tableUnder,
} from "./tables";

export interface Site {
  form: Form;
  node: Expression;
  callee: string;
  /** The loop that repeats it, or the statement in which pandas does. */
  region: Statement;
  calls?: { trips: number; estimated: boolean };
}

const LEAST_CALLS: Record<Form, number> = {
  rows: 300,
  cells: 300,
  items: 10_000,
  groups: 150,
  masks: 40,
  windows: 1000,
  points: 300,
};
/** A trip that takes longer holds real work, even on a busy machine. */
const SLOWEST_SECONDS = 8e-3;
/** The causes of these have rules of their own. */
const OTHERS =
  /^(?:concat|to_datetime|read_\w+)$|\.(?:to_csv|_?append|_setitem_with_indexer_missing)$/;

/** The time inside the library in a region, apart from the user's functions that it calls back. */
export function overheadIn(program: Program, region: Node, form: Form): number {
  const library = form === "points" ? /^(?:scipy|sklearn)$/ : /^pandas$/;
  const isOverhead = (frames: Frame[]): boolean =>
    library.test(frames[0]?.library ?? "") && !frames.some(({ name }) => OTHERS.test(name));
  return secondsOf(program.activitiesIn(region).filter((each) => isOverhead(libraryCallsOf(each))));
}

function ofCallback(program: Program, node: Expression): Site | null {
  const method = methodAt(node, /^(?:apply|transform|agg|aggregate|filter|map|applymap)$/);
  if (!method) return null;
  const { owner, call, name } = method;
  const given = [...call.args, ...call.keywords.map(({ value }) => value)].flatMap((each) =>
    is(each, "Tuple", "List") ? each.elts : is(each, "Dict") ? each.values : each,
  );
  const [callback] = given.flatMap((each) => callbackOf(program, each) ?? []);
  const [grouping, table] = [groupingOf(owner), tableUnder(program, owner)];
  const isWindow = /rolling|expanding/.test(grouping?.name ?? "");
  const form = isWindow ? "windows" : grouping ? "groups" : isByRow(call) ? "rows" : "items";
  const isCalledBack =
    callback || (/rows|windows/.test(form) && (call.args[0] ?? argumentOf(call, null, "func")));
  if (!isCalledBack || !(table || grouping || form === "rows")) return null;
  const [rows = 0] = (table && program.valueOf(table)?.shape) || [];
  const seen = callback && program.callsOf(callback);
  const [size = Infinity] = Object.values(seen?.arguments ?? {})[0]?.shape ?? [];
  const inEach = form === "groups" ? rows / Math.max(size, 1) : rows;
  const made = is(callback, "Lambda")
    ? lambdaCalls(program, callback)
    : callback && callsMade(program, callback);
  const runs = Math.max(1, program.tripsOf(statementOf(node)).runs);
  const calls = { trips: Math.max(inEach * runs, made?.trips ?? 0), estimated: true };
  return { form, node, callee: name, region: statementOf(node), calls };
}

function ofIteration(program: Program, node: Expression): Site | null {
  const rows = methodAt(node, /^iterrows$/);
  const isIterated = (each: Node): boolean =>
    is(each.parent, "For", "comprehension")
      ? each.parent.iter === each
      : is(each.parent, "Call") && each.parent.args[0] === each && isIterated(each.parent);
  if (!isIterated(node) || !(rows || groupingOf(node)?.name === "groupby")) return null;
  const region = statementOf(node);
  const calls = timesRun(program, region);
  return {
    form: rows ? "rows" : "groups",
    node,
    callee: rows ? "iterrows" : "groupby",
    region,
    calls,
  };
}

function ofRepeated(program: Program, node: Expression): Site | null {
  const point = pointCallAt(program, node);
  const form = point
    ? "points"
    : cellAt(program, node)
      ? "cells"
      : conditionsOf(program, node).length > 0 && "masks";
  const driver = form && drivingLoop(program, node);
  if (!driver) return null;
  const [own] = enclosingLoops(node).filter((each) => !isComprehension(each));
  const region = form === "points" ? statementOf(node) : statementOf(own ?? driver.loop);
  return { form, node, callee: point?.name ?? "loc", region, calls: timesRun(program, node) };
}

export function siteAt(program: Program, node: Expression): Site | null {
  const site = ofCallback(program, node) ?? ofIteration(program, node) ?? ofRepeated(program, node);
  const trips = site?.calls?.trips ?? 0;
  if (!site || trips < LEAST_CALLS[site.form]) return null;
  const slowest = SLOWEST_SECONDS * (site.form === "masks" ? 10 : 1);
  return overheadIn(program, site.region, site.form) / trips < slowest ? site : null;
}
