/** When each hand-out of work was going on, from where its own thread was waiting. */
import { perProgram } from "../../program/callers";
import { threadsIn, type Series } from "../../program/demand";
import type { Program } from "../../program/program";
import { ownCallOf, type Stack, type Thread } from "../../program/steps";
import type { Place, ProcessRecord } from "../../recording";
import { enclosingFunction, moduleOf, statementOf } from "../../syntax/query";
import type { Node } from "../../syntax/tree";
import { handOutsOf, workOf, type HandOut } from "./hand-outs";

export interface Span extends HandOut {
  /** The process that hands out the work. */
  parent: ProcessRecord;
  /** How much of each slot it spent handing out, waiting or collecting. */
  waiting: Series;
  /** 1 for the slots from then until another hand-out begins. */
  current: Series;
  /** The lines that it waited on, and the code of the workers. */
  region: Node[];
  /** Whether a line waits for this hand-out, rather than for another. */
  owns: (place: Place) => boolean;
}

export const POOL_FILES =
  /[\\/](?:multiprocessing|concurrent|joblib)[\\/]|[\\/](?:threading|queue)\.py$/;

function isInPool(stack: Stack): boolean {
  const own = ownCallOf(stack);
  const below = own ? stack.calls.slice(stack.calls.lastIndexOf(own) + 1) : [];
  return below.some(({ file }) => POOL_FILES.test(file));
}

/** The last hand-out above a line in its function, or else the first below it. */
function nearest(program: Program, all: readonly HandOut[], place: Place): HandOut | undefined {
  const statement = program.statementAt(place);
  const near = all.filter(
    ({ call }) =>
      statement &&
      moduleOf(call) === moduleOf(statement) &&
      enclosingFunction(call) === enclosingFunction(statement),
  );
  return near.findLast(({ call }) => statementOf(call).line <= place.line) ?? near[0];
}

function spansIn(program: Program): Span[] {
  const all = handOutsOf(program);
  const ownerOf = (stack: Stack, { name }: Thread): HandOut | undefined => {
    if (name !== "main" || !isInPool(stack)) return undefined;
    const places = stack.calls.filter(({ library }) => library === null).toReversed();
    return places.map((place) => nearest(program, all, place)).find(Boolean) ?? all[0];
  };
  const owners = program.activities.map((each) => all.length > 0 && ownerOf(each, each.thread));
  const spans = all.flatMap((handOut) => {
    const waits = program.activities.filter((_, at) => owners[at] === handOut);
    const parent = waits[0]?.thread.process;
    if (!parent) return [];
    const waiting = threadsIn(
      program,
      (stack, thread) => thread.process === parent && ownerOf(stack, thread) === handOut,
    ).map((share) => Math.min(1, share));
    const lines = waits.flatMap(({ own }) => (own && program.statementAt(own)) ?? []);
    const region = [
      ...new Set([statementOf(handOut.call), ...lines]),
      workOf(program, handOut.task) ?? [],
    ].flat();
    const owns = (place: Place): boolean => (nearest(program, all, place) ?? all[0]) === handOut;
    return { ...handOut, parent, waiting, region, owns };
  });

  let latest = -1;
  const currentOf = (spans[0]?.waiting ?? []).map((_, slot) => {
    const shares = spans.map(({ waiting }) => waiting[slot]);
    if (Math.max(...shares) > 0) latest = shares.indexOf(Math.max(...shares));
    return latest;
  });
  return spans.map((span, at) => ({
    ...span,
    current: currentOf.map((each) => Number(each === at)),
  }));
}

/** Of the hand-outs that were seen to run. */
export const spansOf = perProgram(spansIn);
