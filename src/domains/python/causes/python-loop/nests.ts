/** Finds the nests of loops whose time goes to Python's work on single numbers. */
import { sum } from "../../../../analysis/statistics";
import type { Activity } from "../../program/activities";
import { secondsOf, type Program } from "../../program/program";
import { rangeOf } from "../../syntax/imports";
import { descendants, enclosingLoops, is, isComprehension, numberOf } from "../../syntax/query";
import { statementOf } from "../../syntax/query";
import type { Generator, Loop, Node, NodeOf, Statement } from "../../syntax/tree";
import { headOf, scalarWorkOf, type Operand, type ScalarWork } from "./scalar-work";

export interface Nest {
  /** The outermost loop that does little else. */
  root: Loop;
  /** The innermost loop that takes most of the time. */
  core: Loop;
  /** The statement that takes most of the time, or else `core`. */
  at: Node;
  seconds: number;
  trips: { trips: number; estimated: boolean };
  /** The arrays whose elements it takes, the largest first. */
  operands: Operand[];
  isTensor: boolean;
}

/** A function whose loops are shorter than this is only a step of its caller's loop. */
const SHORT_LOOP = 16;
const LEAST_TRIPS = 2000;
const MOSTLY = 0.6;

/** How many trips a loop makes each time, if the run or its text tells. */
export function extentOf(
  program: Program,
  loop: Loop | NodeOf<"For"> | Generator,
): number | undefined {
  if (is(loop, "For", "comprehension")) {
    if (is(loop.iter, "Tuple", "List")) return loop.iter.elts.length;
    const bounds = rangeOf(loop);
    const [start, stop] = [bounds?.start ? numberOf(bounds.start) : 0, bounds?.stop];
    if (stop && !bounds?.step && start !== null && numberOf(stop)) return numberOf(stop)! - start;
  }
  const { runs, trips } = program.tripsOf(loop);
  return runs > 0 && trips > runs ? trips / runs : undefined;
}

/** The innermost first, with the statement's own loop or comprehension. */
function loopsAt(statement: Statement): Loop[] {
  const own = is(statement, "For", "While")
    ? [statement]
    : descendants(headOf(statement)).filter(isComprehension).slice(0, 1);
  return [...own, ...enclosingLoops(statement)];
}

interface Share {
  activity: Activity;
  work: ScalarWork;
  /** In the function of the loop: the statement that did the work, or that called what did. */
  statement: Statement;
  loops: Loop[];
}

function sharesOf(program: Program): Share[] {
  const known = new Map<Statement, ScalarWork | null>();
  return program.activities.flatMap((activity) => {
    const own = activity.own && program.statementAt(activity.own);
    if (!own) return [];
    if (!known.has(own)) known.set(own, scalarWorkOf(program, own));
    const work = known.get(own);
    if (!work) return [];
    const frames = activity.calls.filter(({ library }) => library === null).toReversed();
    const looping = frames.flatMap((frame) => {
      const statement = program.statementAt(frame);
      const loops = statement ? loopsAt(statement) : [];
      return statement && loops.length > 0 ? [{ activity, work, statement, loops }] : [];
    });
    const isLong = ({ loops }: Share): boolean =>
      loops.reduce((trips, loop) => trips * (extentOf(program, loop) ?? SHORT_LOOP), 1) >=
      SHORT_LOOP;
    return looping.find(isLong) ?? looping.slice(0, 1);
  });
}

const timeOf = (shares: readonly Share[]): number =>
  secondsOf(shares.map(({ activity }) => activity));

function nestOf(program: Program, root: Loop, shares: Share[]): Nest[] {
  const seconds = timeOf(shares);
  const holdsMost = (loop: Loop): boolean =>
    timeOf(shares.filter(({ loops }) => loops.includes(loop))) > seconds / 2;
  const takesMost = (statement: Statement): boolean =>
    timeOf(shares.filter((share) => share.statement === statement)) > MOSTLY * seconds;
  const inner = [...new Set(shares.flatMap(({ loops }) => loops))].filter(holdsMost);
  const core = inner.toSorted((a, b) => b.from - a.from)[0] ?? root;
  const statements = [...new Set(shares.map(({ statement }) => statement))];
  const busiest = statements
    .map((statement) => program.tripsOf(statement))
    .reduce((a, b) => (b.trips > a.trips ? b : a));
  const works = shares.map(({ work }) => work);
  const operands = [
    ...new Map(works.flatMap((work) => work.operands).map((each) => [each.name, each])).values(),
  ];
  const computing = timeOf(shares.filter(({ work }) => work.computes));
  const isNumerical = operands.length > 0 || works.some(({ hasFloats }) => hasFloats);
  if (busiest.trips < LEAST_TRIPS || !isNumerical || computing < seconds / 5) return [];
  return [
    {
      root,
      core,
      at: statements.find(takesMost) ?? core,
      seconds,
      trips: { trips: busiest.trips, estimated: busiest.estimated },
      operands: operands.toSorted((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0)),
      isTensor: timeOf(shares.filter(({ work }) => work.isTensor)) > seconds / 2,
    },
  ];
}

const nests = new WeakMap<Program, Nest[]>();

export function scalarNests(program: Program): Nest[] {
  if (nests.has(program)) return nests.get(program)!;
  const shares = sharesOf(program);
  const scalarTime = new Map<Loop, number[]>();
  for (const { loops, activity } of shares)
    for (const loop of loops)
      scalarTime.set(loop, [...(scalarTime.get(loop) ?? []), activity.seconds]);
  const scalar = new Set(
    [...scalarTime]
      .filter(([loop, times]) => sum(times) >= MOSTLY * program.secondsIn(statementOf(loop)))
      .map(([loop]) => loop),
  );
  const byRoot = new Map<Loop, Share[]>();
  for (const share of shares) {
    const root = share.loops.findLast((loop) => scalar.has(loop));
    if (root) byRoot.set(root, [...(byRoot.get(root) ?? []), share]);
  }
  nests.set(
    program,
    [...byRoot].flatMap(([root, own]) => nestOf(program, root, own)),
  );
  return nests.get(program)!;
}
