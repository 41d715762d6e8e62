/** Callgrind's format: the cost of each line, and that of each call from it. Costs are counts, unless they name a unit of time. */
import type { Edge } from "../../../analysis/call-graph";
import { sum } from "../../../analysis/statistics";
import { atLine } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { formatCount, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { FrameTable, fromFunctions, type FunctionRow, type Profile } from "../profile";
import { withEdges } from "./estimate-tree";
import { SECONDS, wholeLines } from "../../../io/whole-file";
import { linesOfCosts, type LineCost } from "./lines";

/** Each kind of name has its own numbers, as in `fn=(12) main` and later `fn=(12)`. */
const KINDS = new Map(
  Object.entries({ file: "fl fi fe cfi cfl jfi", name: "fn cfn jfn", object: "ob cob" }).flatMap(
    ([kind, keys]) => keys.split(" ").map((key) => [key, kind]),
  ),
);

/** As converters from other profilers and Xdebug name their event. */
const TIME_EVENTS = new Map([...SECONDS, ["ns", 1e-9], ["time_(10ns)", 1e-8], ["time_(µs)", 1e-6]]);

/** The sources of a system's library have relative paths, which would pass for the user's. */
const SYSTEM_OBJECT = /^\/(usr\/)?lib|(conda|forge|-packages)\w*\/.*\.so/;

const STANDARD_NAME = /^[^(<]*\b(std|__\w+)::/;

/** Valgrind writes `name'2` for recursive calls, and with --separate-callers `name'caller`. */
const RECURSIVE = /'\d+('|$)/;

type Row = FunctionRow & { calls: number; primitiveCalls: number };

class CallgrindReader {
  private readonly table: FrameTable;
  private readonly names = new Map<string, string>();
  /** The latest value of each key, such as `fl` or `calls`. */
  private readonly now = new Map<string, string>();
  private readonly rows: Row[] = [];
  private readonly edges = new Map<string, Edge>();
  private readonly costs: LineCost[] = [];
  private positions = ["line"];
  private line = 0;
  private stated = 0;
  private lineOfFile = 0;
  private event = "";
  /** The seconds in a unit of the event, if it is a time. */
  private scale?: number;
  private caller?: Row;

  constructor(private readonly file: string) {
    this.table = new FrameTable(file);
  }

  private fail(cause: string): never {
    throw fileError(this.file, atLine(this.lineOfFile), cause);
  }

  private rowOf(name = "???", file = "???", object = ""): Row {
    const path = file === "???" || SYSTEM_OBJECT.test(object) ? object : file;
    const frame = this.table.numberOf(name.replace(/(?<=.)'.*/, ""), path === "???" ? "" : path);
    return (this.rows[frame] ??= { frame, self: 0, total: 0, calls: 0, primitiveCalls: 0 });
  }

  private takeName(key: string, kind: string, text: string): void {
    const [, number, given] = /^\((\d+)\) ?(.*)/.exec(text) ?? [];
    if (given) this.names.set(kind + number, given);
    const name = number ? this.names.get(kind + number) : text;
    this.now.set(key, name ?? this.fail(`${key}=(${number}) was never given a name.`));
    // `fi` and `fe` change the file of inlined lines, until the next function.
    if (key === "fl" || key === "fn") this.now.delete("fi");
    if (key === "fn") this.caller = undefined;
    if (key === "fe" || key === "cfl") this.now.set(key === "fe" ? "fi" : "cfi", String(name));
  }

  private takeCost(text: string): void {
    const { now, positions } = this;
    const words = text.split(/\s+/);
    const written = words[positions.indexOf("line")] ?? "*";
    if (written !== "*") this.line = (/^[+-]/.test(written) ? this.line : 0) + Number(written);
    const count = Number(words[positions.length] ?? 0);
    if (!(count >= 0 && count < 1e19))
      this.fail(`${quote(words[positions.length])} is not a cost.`);
    const time = count * (this.scale ?? 1);
    const caller = (this.caller ??= this.rowOf(now.get("fn"), now.get("fl"), now.get("ob")));
    const file = now.get("fi") ?? now.get("fl");
    const cost: LineCost = { frame: caller.frame, file, line: this.line, time };
    // A recursive call's cost is inside that of the outermost one.
    let addsUp = !RECURSIVE.test(now.get("fn") ?? "");
    if (now.has("calls")) {
      const calls = parseInt(now.get("calls") ?? "");
      if (!(calls >= 0 && calls < 1e15)) this.fail("the call before it has no count.");
      const callee = this.rowOf(
        now.get("cfn"),
        now.get("cfi") ?? file,
        now.get("cob") ?? now.get("ob"),
      );
      const isInner = RECURSIVE.test(now.get("cfn") ?? "") || callee === caller;
      addsUp &&= now.get("cfn") !== now.get("fn") || callee !== caller;
      this.addCall({
        caller: caller.frame,
        callee: callee.frame,
        calls,
        total: isInner ? 0 : time,
      });
      if (!isInner) callee.primitiveCalls += calls;
      cost.callee = callee.frame;
      for (const key of ["calls", "cfi", "cob"]) now.delete(key);
    } else caller.self += time;
    if (addsUp) caller.total += time;
    // The file does not say which of the user's lines a header's code was inlined into.
    if (time > 0 && file !== "???" && !file?.startsWith("/usr/")) this.costs.push(cost);
  }

  private addCall(call: Edge): void {
    const key = `${call.caller} ${call.callee}`;
    const { calls = 0, total = 0 } = this.edges.get(key) ?? {};
    this.edges.set(key, { ...call, calls: calls + call.calls, total: total + call.total });
    this.rows[call.callee].calls += call.calls;
  }

  take(text: string, number: number): void {
    this.lineOfFile = number;
    if (text === "" || text.startsWith("#")) return;
    if (/^[\d+*-]/.test(text)) return this.takeCost(text);
    const [, key, value] =
      /^(\w+)[=:]\s*(.*)/.exec(text) ?? this.fail("this is not a line of Callgrind's format.");
    const kind = KINDS.get(key);
    if (kind) this.takeName(key, kind, value);
    else if (key === "positions") this.positions = value.split(/\s+/);
    else if (key === "summary") this.stated += parseInt(value) || 0;
    else if (key === "events") {
      [this.event] = value.split(/\s+/);
      this.scale = TIME_EVENTS.get(this.event.toLowerCase());
    } else this.now.set(key, value);
  }

  /** A function is filed under its first instruction, which may have been inlined from a system's header. */
  private refile(): void {
    for (const { frame, file } of this.costs) {
      const filed = this.table.frames[frame];
      if (filed.file?.startsWith("/usr/include/") && !STANDARD_NAME.test(filed.name))
        filed.file = file;
    }
  }

  finish(): Profile {
    this.refile();
    const { table, rows, scale, event } = this;
    const whole = sum(rows.map(({ self }) => self));
    // Cachegrind records no calls. Otherwise a function that nothing called was called from outside.
    const functions = rows.map((row) => ({
      ...row,
      total: Math.min(whole, Math.max(row.self, row.total)),
      ...(this.edges.size === 0
        ? { calls: null, primitiveCalls: undefined }
        : row.calls === 0 && { calls: 1, primitiveCalls: 1 }),
    }));
    const profile = withEdges(fromFunctions(table, functions, scale ? "s" : "none"), [
      ...this.edges.values(),
    ]);
    const quantity = scale ? undefined : event === "Ir" ? "instructions" : event;
    if (quantity)
      profile.caveats.push(
        `Shares of the time are here shares of ${event === "Ir" ? quantity : quote(event)}, which leave out waits for memory and storage.`,
      );
    if (whole < 0.99 * this.stated * (scale ?? 1)) {
      profile.caveats.push(
        `Its summary counts ${formatCount(this.stated)}, more than its lines add up to: the file may be cut short.`,
      );
    }
    return { ...profile, details: { quantity, lines: linesOfCosts(profile, this.costs) } };
  }
}

export function read(source: ByteSource): Profile {
  const reader = new CallgrindReader(source.name);
  for (const [index, line] of wholeLines(source).entries()) reader.take(line.trim(), index + 1);
  return reader.finish();
}
