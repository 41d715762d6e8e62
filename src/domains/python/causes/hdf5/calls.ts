/** The recorded calls into h5py, joined to the statements that made them. */
import { sum } from "../../../../analysis/statistics";
import type { Program } from "../../program/program";
import type { Place, ProcessRecord } from "../../recording";
import { calledName } from "../../syntax/imports";
import { descendants, enclosingLoops, is } from "../../syntax/query";
import type { Call, Node, Statement } from "../../syntax/tree";
import { headOf, homeOf } from "../sites";

export type Read = ProcessRecord["hdf5Reads"][number] & { statement: Statement };
export type Lookup = ProcessRecord["hdf5Lookups"][number] & { statement: Statement };

function placed<Item extends Place>(
  program: Program,
  items: Item[],
): (Item & { statement: Statement })[] {
  return items.flatMap((item) => {
    const statement = program.statementAt(item);
    return statement ? [{ ...item, statement }] : [];
  });
}

const slowestFirst = (a: { seconds: number }, b: { seconds: number }): number =>
  b.seconds - a.seconds;

export const readsOf = (program: Program): Read[] =>
  placed(
    program,
    program.processes.flatMap(({ hdf5Reads }) => hdf5Reads),
  ).toSorted(slowestFirst);

export const lookupsOf = (program: Program): Lookup[] =>
  placed(
    program,
    program.processes.flatMap(({ hdf5Lookups }) => hdf5Lookups),
  ).toSorted(slowestFirst);

export const regionOf = (calls: readonly (Read | Lookup)[]): Node[] =>
  [...new Set(calls.map(({ statement }) => statement))].flatMap(headOf);

/** The wall time of the calls. An estimate from some of them is bounded by what their lines took. */
export function secondsOfCalls(program: Program, calls: readonly (Read | Lookup)[]): number {
  const region = regionOf(calls);
  const timed = sum(calls.map(({ seconds }) => seconds));
  return Math.min(timed, program.secondsIn(region, "self"));
}

export const countOf = (
  calls: readonly (Read | Lookup)[],
): { trips: number; estimated: boolean } => ({
  trips: sum(calls.map(({ count }) => count)),
  estimated: calls.some(({ estimated }) => estimated),
});

/** Most of the calls were for an object that had been asked for before. */
export const isRepeated = ({ seen, distinct }: Read | Lookup): boolean => seen >= 3 * distinct;

/** The dataset is opened anew for most reads, which empties its cache of chunks. */
export const isReopened = ({ handles, seen }: Read): boolean => 2 * handles > seen;

/** The loop or function that a statement works in, whose calls make one finding. */
export const workplaceOf = ({ statement }: Read | Lookup): Node =>
  is(statement, "For") && enclosingLoops(statement).length === 0 ? statement : homeOf(statement);

/** The call of `h5py.File` that opened what a call used. */
export function openingOf(program: Program, { openedAt }: Read | Lookup): Call | undefined {
  const statement = openedAt && program.statementAt(openedAt);
  const openings = descendants(statement ? headOf(statement) : [], "Call").filter(
    (call) => calledName(call) === "h5py.File",
  );
  return openings.find(({ line }) => line === openedAt?.line) ?? openings[0];
}
