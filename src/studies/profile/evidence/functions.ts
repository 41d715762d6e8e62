/** A profile's functions, with the questions that all searches for a pattern ask of them. */
import { edgesOf, type Edge } from "../../../report/call-graph";
import { isLibrary, placeOf, sourceOf } from "../../../report/library";
import { busyTime } from "../../../report/timeline";
import { largest, sum } from "../../../report/statistics";
import { roundToDigits } from "../../../report/format";
import type { Pattern, Site } from "../answer";
import { groupEdges } from "../importers/estimate-tree";
import { withoutPrivateText } from "../private-text";
import type { FunctionRow, Profile } from "../profile";

export interface Row extends FunctionRow {
  /** Without PyTorch's `path(line): ` or a class before it. */
  name: string;
  source: string;
  library: boolean;
}

interface Neighbour {
  row: Row;
  edge: Edge;
}

const WAITING = /(^|\/)(threading|queue|selectors)\.py$|'acquire' of|time\.sleep/;

export function heaviest<Item>(
  items: readonly Item[],
  weight: (item: Item) => number,
): Item | undefined {
  let best: Item | undefined;
  for (const item of items) if (best === undefined || weight(item) > weight(best)) best = item;
  return best;
}

/** Calls from outside itself. Zero in a sampled profile. */
export function outerCalls({ calls, primitiveCalls }: FunctionRow): number {
  return primitiveCalls ?? calls ?? 0;
}

export class Functions {
  readonly rows: Row[];
  readonly basis: number;
  /** False for a printed table, which does not say who called whom. */
  readonly hasEdges: boolean;
  private readonly byFrame: Row[] = [];
  private readonly incoming: Edge[][];
  private readonly outgoing: Edge[][];

  constructor(readonly profile: Profile) {
    this.rows = profile.functions.map((row) => {
      const frame = profile.frames[row.frame];
      const source = sourceOf(frame);
      const name = source ? frame.name.replace(/^.*\(\d+\): |^\w+\./, "") : frame.name;
      return (this.byFrame[row.frame] = { ...row, name, source, library: isLibrary(frame) });
    });
    const edges = profile.edges ?? edgesOf(profile.tree);
    this.hasEdges = profile.tree.frame.length > 0;
    this.incoming = groupEdges(edges, "callee");
    this.outgoing = groupEdges(edges, "caller");
    // A waiting thread's rows can total more than the run.
    const working = this.rows.filter(({ name, source }) => !WAITING.test(source || name));
    this.basis = profile.details.blocks
      ? busyTime(profile.tree)
      : (profile.total ??
        largest(
          working.map(({ total }) => total),
          sum(working.map(({ self }) => self)),
        ));
  }

  /** A forum may have eaten the underscores around a name, so `name` is matched without them. */
  find(source: RegExp, name: RegExp): Row[] {
    return this.rows.filter(
      (row) => source.test(row.source) && name.test(row.name.replace(/^_+|_+$/g, "")),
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
      const working = callers.filter(({ row }) => !WAITING.test(row.source || row.name));
      at = heaviest(working, ({ edge }) => edge.total)?.row;
      if (at && !at.library && !/^<(lambda|\w+comp|genexpr)>$/.test(at.name)) return at;
    }
    if (this.hasEdges && !this.profile.estimated) return undefined;
    const holders = this.rows.filter(
      (each) =>
        !each.library &&
        each !== row &&
        each.total - each.self >= 0.9 * row.total &&
        outerCalls(each) <= outerCalls(row),
    );
    // Printed times are rounded, so a wrapper can tie with what it wraps.
    return heaviest(holders, ({ total, self }) => self / 1000 - total);
  }

  siteOf({ frame }: Row): Site {
    const whole = this.profile.frames[frame];
    const name = withoutPrivateText(whole.name.replace(/^.*\(\d+\): /, ""));
    return {
      name: name.slice(0, 80),
      place: placeOf({ ...whole, file: withoutPrivateText(whole.file ?? "") }).slice(0, 60),
    };
  }

  patternOf(row: Row, time = row.total): Pattern {
    const owner = this.ownerOf(row);
    return {
      ...(owner && { owner: this.siteOf(owner) }),
      callee: this.siteOf(row),
      time: roundToDigits(Math.min(time, this.basis), 6),
      calls: row.calls === null ? null : outerCalls(row),
    };
  }

  /** The row with the most time among those that match, if it has at least `share` of the whole. */
  largest(rows: readonly Row[], share: number): Row | undefined {
    const row = heaviest(rows, ({ total }) => total);
    return row && row.total > 0 && row.total >= share * this.basis ? row : undefined;
  }
}
