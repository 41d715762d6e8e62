/** A recording joined to its parsed source: what every detector of a cause asks its questions of. */
import { sum } from "../../../analysis/statistics";
import type {
  Calls,
  LineRecord,
  Observed,
  Place,
  ProcessRecord,
  Recording,
  Value,
} from "../recording";
import type { Knowledge } from "../syntax/effects";
import { calledName } from "../syntax/imports";
import { parseModule } from "../syntax/module";
import {
  enclosingFunction,
  functionAt,
  keyOf,
  moduleOf,
  nodeAt,
  nodesOf,
  statementAt,
  statementOf,
  type Region,
} from "../syntax/query";
import type { Expression, FunctionDef, Module, Node, NodeOf, Statement } from "../syntax/tree";
import { activitiesOf, type Activity } from "./activities";
import { byPlace, joinCalls, joinLines, keyOfPlace } from "./evidence";
import { threadsOf, type Call, type Thread } from "./steps";

export interface HotStatement {
  statement: Statement;
  /** Its line with the most time. */
  line: number;
  /** Its own and its library calls': not its body's, nor that of the user's functions that it calls. */
  seconds: number;
  /** With the user's functions that it calls. */
  total: number;
}

/** Below this share of the run, a statement is not worth a look. */
const HOT_SHARE = 0.01;

export class Program {
  readonly wall: number;
  readonly cores: number;
  readonly threads: Thread[];
  /** Those that did some of the work, the first started first. */
  readonly processes: ProcessRecord[];
  readonly activities: Activity[];
  /** Largest `seconds` first. A statement counts if its `total` does. */
  readonly hot: HotStatement[];
  private readonly lines: Map<string, LineRecord>;
  private readonly calls: Map<string, Calls>;
  private readonly modules = new Map<string, Module | null>();

  /** For the analyses in syntax/: what the run showed of callees and scalars. */
  readonly knowledge: Knowledge = {
    resolve: (callee) => this.definitionOf(callee),
    isScalar: (node) => ["number", "text"].includes(this.valueOf(node)?.kind ?? ""),
  };

  constructor(readonly recording: Recording) {
    const { run, processes } = recording;
    this.wall = run.wall;
    this.cores = run.cores;
    this.threads = threadsOf(recording);
    this.processes = [...new Set(this.threads.map(({ process }) => process))];
    this.activities = activitiesOf(this.threads, run.wall);
    this.lines = byPlace(
      processes.flatMap(({ lines }) => lines),
      joinLines,
    );
    this.calls = byPlace(
      processes.flatMap(({ calls }) => calls),
      joinCalls,
    );
    this.hot = this.hotStatements();
  }

  /** Null for a file that was not kept, or cannot be parsed. */
  module(file: string): Module | null {
    if (!this.modules.has(file)) {
      const source = this.recording.sources.find((each) => each.file === file);
      this.modules.set(file, source ? parseModule(file, source.text) : null);
    }
    return this.modules.get(file) ?? null;
  }

  statementAt({ file, line }: Place): Statement | null {
    const module = this.module(file);
    return module && statementAt(module, line);
  }

  functionAt({ file, line }: Place): FunctionDef | null {
    const module = this.module(file);
    return module && functionAt(module, line);
  }

  private hotStatements(): HotStatement[] {
    const byLine = new Map<string, Place & { seconds: number; total: number }>();
    for (const { calls, own, seconds } of this.activities) {
      const theirs = calls.filter(({ library }) => library === null);
      for (const [key, { file, line }] of new Map(theirs.map((call) => [keyOfPlace(call), call]))) {
        const row = byLine.get(key) ?? { file, line, seconds: 0, total: 0 };
        byLine.set(key, row);
        row.total += seconds;
        if (own && key === keyOfPlace(own)) row.seconds += seconds;
      }
    }
    const byStatement = new Map<Statement, HotStatement>();
    for (const row of [...byLine.values()].toSorted((a, b) => b.seconds - a.seconds)) {
      const statement = row.total > 0.1 * HOT_SHARE * this.wall && this.statementAt(row);
      if (!statement) continue;
      const hot = byStatement.get(statement) ?? { statement, line: row.line, seconds: 0, total: 0 };
      byStatement.set(statement, hot);
      hot.seconds += row.seconds;
      hot.total += row.total;
    }
    return [...byStatement.values()]
      .filter(({ total }) => total >= HOT_SHARE * this.wall)
      .toSorted((a, b) => b.seconds - a.seconds);
  }

  /** What ran on these nodes' lines, or with "total" also in the user's functions called from them. */
  activitiesIn(region: Region, reach: "self" | "total" = "total"): Activity[] {
    const spans = nodesOf(region).map((node) => ({ node, file: moduleOf(node).file }));
    const isInside = (call?: Call): boolean =>
      spans.some(
        ({ node, file }) =>
          call?.file === file && node.line <= call.line && call.line <= node.endLine,
      );
    return this.activities.filter(({ own, calls }) =>
      reach === "self" ? isInside(own) : calls.some(isInside),
    );
  }

  secondsIn(region: Region, reach: "self" | "total" = "total"): number {
    return secondsOf(this.activitiesIn(region, reach));
  }

  /** The time on these lines inside a library's Python function. One written in C has no frame. */
  secondsInLibrary(region: Region, matches: (call: Call) => boolean): number {
    const isIn = (activity: Activity): boolean => libraryCallsOf(activity).some(matches);
    return secondsOf(this.activitiesIn(region, "self").filter(isIn));
  }

  lineAt(place: Place): LineRecord | undefined {
    return this.lines.get(keyOfPlace(place));
  }

  private linesOf(node: Node): LineRecord[] {
    const { file } = moduleOf(node);
    const length = node.endLine - node.line + 1;
    return Array.from({ length }, (_, at) => this.lineAt({ file, line: node.line + at })).filter(
      (record) => record !== undefined,
    );
  }

  /** For a name, an attribute or a plain item, as it was just before its line ran. */
  observed(node: Node): Observed | undefined {
    const key = keyOf(node);
    if (key === null) return undefined;
    const { line, endLine } = statementOf(node);
    const lines = endLine > line ? [node, statementOf(node)] : [node];
    return lines
      .flatMap((each) => this.linesOf(each))
      .find(({ values }) => Object.hasOwn(values, key))?.values[key];
  }

  valueOf(node: Node): Value | undefined {
    return this.observed(node)?.last;
  }

  /** What an assignment's target held afterwards. */
  resultOf(target: Node): Value | undefined {
    const key = keyOf(target) ?? "";
    return this.linesOf(target).find(({ results }) => Object.hasOwn(results, key))?.results[key];
  }

  /** How often a node's first line ran. See `LineRecord`. */
  tripsOf(node: Node): Pick<LineRecord, "runs" | "trips" | "estimated"> {
    return this.linesOf(node)[0] ?? { runs: 0, trips: 0, estimated: true };
  }

  /** The expressions of a statement that samples found running. Calls get more than their share. */
  spotsOf(statement: Statement): { node: Node; samples: number }[] {
    return this.linesOf(statement).flatMap(({ line, spots }) =>
      spots.flatMap((spot) => {
        const node = nodeAt(moduleOf(statement), line, spot);
        return node ? [{ node, samples: spot.samples }] : [];
      }),
    );
  }

  callsOf(definition: FunctionDef | NodeOf<"Lambda">): Calls | undefined {
    return this.calls.get(keyOfPlace({ file: moduleOf(definition).file, line: definition.line }));
  }

  /** The user's function that an expression named when it ran, in whichever file. */
  definitionOf(callee: Expression): FunctionDef | undefined {
    const { defined } = this.valueOf(callee) ?? {};
    return (defined && this.functionAt(defined)) ?? undefined;
  }

  /** As in "numpy.vstack": by the imports, or else by what the name held. */
  nameOfCall(call: NodeOf<"Call">): string | null {
    return calledName(call) ?? this.valueOf(call.func)?.name ?? null;
  }

  /** Whether the user's environment can import it. */
  hasPackage(name: string): boolean {
    return this.processes.some(({ packages }) => Object.hasOwn(packages, name));
  }
}

export const secondsOf = (activities: readonly Activity[]): number =>
  sum(activities.map(({ seconds }) => seconds));

/** The frames below the user's last, outermost first. */
export const libraryCallsOf = ({ calls, own }: Activity): Call[] =>
  calls.slice(own ? calls.lastIndexOf(own) + 1 : 0);

/** Where the function that holds a node begins. */
export function functionAround(node: Node): (Place & { name: string }) | undefined {
  const definition = enclosingFunction(node);
  if (!definition) return undefined;
  return { file: moduleOf(node).file, line: definition.line, name: definition.name };
}
