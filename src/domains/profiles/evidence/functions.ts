/** A profile's functions, with the questions that all searches for a pattern ask of them. */
import { edgesOf, groupEdges, type Edge } from "../../../analysis/call-graph";
import {
  lacksFolders,
  librariesOf,
  parsedFrame,
  placeOf,
  sourceOf,
} from "../../../analysis/library";
import { maxBy } from "../../../analysis/lists";
import { largest, sum } from "../../../analysis/statistics";
import { busyTime } from "../../../analysis/timeline";
import { roundToDigits } from "../../../report/format";
import type { Pattern, Site } from "../answer";
import { withoutPrivateText } from "../privacy";
import type { FunctionRow, Profile } from "../profile";

export interface Row extends FunctionRow {
  /** Without a path or a class before it. */
  name: string;
  source: string;
  /** Null for the user's own. */
  library: string | null;
}

interface Neighbour {
  row: Row;
  edge: Edge;
}

const WAITING =
  /(^|\/)(threading|queue|selectors|subprocess|socket|ssl|connection)\.py$|'(acquire|poll|recv\w*|accept)' of|'join' of '_thread|'get' of '_queue|'read' of '_ssl|time\.sleep|select\.select|posix\.waitpid|^\(idle\)$/;

export const isWaiting = ({ name, source, library }: Row): boolean =>
  library !== null && WAITING.test(source || name);

export const isImport = ({ name, source }: Row): boolean =>
  /importlib|\b(_imp|marshal)\./.test(source || name);

/** A comprehension or a lambda, which a finding calls by the function that it stands in. */
const isInline = ({ name }: Row): boolean => /^<(lambda|\w+comp|genexpr)>$/.test(name);

export const selfOf = ({ self }: Row): number => self;
export const totalOf = ({ total }: Row): number => total;
export const sumOfSelf = (rows: readonly Row[]): number => sum(rows.map(selfOf));
export const sumOfCalls = (rows: readonly Row[]): number => sum(rows.map(outerCalls));

/** A pattern with less of the time than this is not worth a finding. */
export const LEAST_SHARE = 0.2;

/**
 * Counts within this factor are taken as equal. For the same reason, limits on counts lie between
 * the round numbers that programs choose: one call more or less must not change a verdict.
 */
export const ABOUT = 1.3;

/** Calls from outside itself. Zero in a sampled profile. */
export function outerCalls({ calls, primitiveCalls }: FunctionRow): number {
  return primitiveCalls ?? calls ?? 0;
}

/** The user's hot code is seldom in more files than this, beside the script; a library's often is. */
const MOST_OWN_FILES = 3;

/** Without folders, an unknown library looks like the user's code, unless it brings many files. */
function markUnknownLibraries(rows: readonly Row[], basis: number): void {
  const own = rows.filter(({ library, source }) => !library && source.endsWith(".py"));
  const outermost = own.filter((row) => outerCalls(row) <= 2 && row.total >= 0.8 * basis);
  const script = maxBy(outermost, totalOf)?.source;
  const others = own.filter(({ source }) => source !== script);
  const hot = others.filter(({ name, total }) => name !== "<module>" && total >= 0.03 * basis);
  if (new Set(hot.map(({ source }) => source)).size <= MOST_OWN_FILES) return;
  for (const row of others) row.library = "other";
}

export class Functions {
  readonly rows: Row[];
  /** The rows of the user's own code. */
  readonly own: Row[];
  /** What shares are of: the total, or the nearest to it that the file gives. */
  readonly basis: number;
  /** The way in to all of Python's imports. */
  readonly importer?: Row;
  /** The time after the imports, which in a short run would hide any pattern. */
  readonly working: number;
  /** False for a printed table, which does not say who called whom. */
  readonly hasEdges: boolean;
  private readonly byFrame: Row[] = [];
  private readonly incoming: Edge[][];
  private readonly outgoing: Edge[][];

  constructor(readonly profile: Profile) {
    const libraries = librariesOf(profile.frames);
    this.rows = profile.functions.map((row) => {
      const frame = parsedFrame(profile.frames[row.frame]);
      const source = sourceOf(frame);
      const name =
        /\.py$|^</.test(source) && source !== "<library>"
          ? frame.name.replace(/^\w+\./, "")
          : frame.name;
      return (this.byFrame[row.frame] = { ...row, name, source, library: libraries[row.frame] });
    });
    const edges = profile.edges ?? edgesOf(profile.tree);
    this.hasEdges = profile.tree.frame.length > 0;
    this.incoming = groupEdges(edges, "callee");
    this.outgoing = groupEdges(edges, "caller");
    // A waiting thread's rows can total more than the run.
    const busy = this.rows.filter((row) => !isWaiting(row));
    this.basis = profile.details.blocks
      ? busyTime(profile.tree)
      : (profile.total ?? largest(busy.map(totalOf), sumOfSelf(busy)));
    this.importer = maxBy(this.find(/importlib/, /^find_and_load$/), totalOf);
    this.working = Math.max(this.basis - (this.importer?.total ?? 0), 0.25 * this.basis);
    if (profile.frames.some(({ line }) => line) && lacksFolders(profile.frames))
      markUnknownLibraries(this.rows, this.basis);
    this.own = this.rows.filter(({ library }) => !library);
  }

  /** A forum may have eaten the underscores around a name, so `name` is matched without them. */
  find(source: RegExp, name: RegExp): Row[] {
    return this.rows.filter(
      (row) => source.test(row.source) && name.test(row.name.replace(/^_{1,2}|_{1,2}$/g, "")),
    );
  }

  callers(row: Row): Neighbour[] {
    return (this.incoming[row.frame] ?? []).flatMap((edge) => {
      const caller = this.byFrame[edge.caller];
      return caller && caller !== row ? [{ row: caller, edge }] : [];
    });
  }

  callees(row: Row): Neighbour[] {
    return (this.outgoing[row.frame] ?? []).map((edge) => ({
      row: this.byFrame[edge.callee],
      edge,
    }));
  }

  /** The user's function above `row`: by its heaviest callers, or else the smallest that could hold it. */
  ownerOf(row: Row): Row | undefined {
    const seen = new Set<Row>();
    for (let at: Row | undefined = row; at && !seen.has(at);) {
      seen.add(at);
      const callers: Neighbour[] = this.callers(at).filter((caller) => !seen.has(caller.row));
      const working = callers.filter((caller) => isWaiting(row) || !isWaiting(caller.row));
      at = maxBy(working, ({ edge }) => edge.total)?.row;
      if (at && !at.library && !isInline(at)) return at;
    }
    const inline = [...seen].findLast((each) => each !== row && !each.library);
    if (inline || (this.hasEdges && !this.profile.estimated)) return inline;
    const holders = this.own.filter(
      (each) =>
        !isInline(each) &&
        each !== row &&
        each.total - each.self >= 0.9 * row.total &&
        outerCalls(each) <= ABOUT * outerCalls(row) + 1,
    );
    // Printed times are rounded, so a function can tie with its caller.
    const isOuter = ({ name }: Row): number => Number(name === "main" || name === "<module>");
    return holders.sort(
      (a, b) =>
        a.total - b.total ||
        outerCalls(b) - outerCalls(a) ||
        isOuter(a) - isOuter(b) ||
        b.self - a.self,
    )[0];
  }

  siteOf({ frame }: Row): Site {
    const whole = parsedFrame(this.profile.frames[frame]);
    return {
      name: withoutPrivateText(whole.name).slice(0, 80),
      place: placeOf({ ...whole, file: withoutPrivateText(whole.file ?? "") }).slice(0, 60),
    };
  }

  /** The function that the user would know, in place of the library's decorator around it. */
  private unwrapped(row: Row): Row {
    if (!row.library || !/(^|_)wrapper$/.test(row.name)) return row;
    const inside = this.callees(row).filter((callee) => /^[a-z]/.test(callee.row.name));
    return maxBy(inside, ({ edge }) => edge.total)?.row ?? row;
  }

  patternOf(row: Row, time = row.total): Pattern {
    const owner = this.ownerOf(row);
    return {
      ...(owner && { owner: this.siteOf(owner) }),
      callee: this.siteOf(this.unwrapped(row)),
      time: roundToDigits(Math.min(time, this.basis), this.profile.details.quantity ? 15 : 6),
      calls: row.calls === null ? null : outerCalls(row),
    };
  }

  /** The row with the most time among those that match, if it has at least `share` of the work. */
  largest(rows: readonly Row[], share: number): Row | undefined {
    const row = maxBy(rows, totalOf);
    return row && row.total > 0 && row.total >= share * this.working ? row : undefined;
  }
}
