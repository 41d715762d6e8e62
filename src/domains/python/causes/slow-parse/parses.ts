/** The places where text is parsed a piece at a time. */
import type { Program } from "../../program/program";
import type { Call as Frame } from "../../program/steps";
import { fullName } from "../../syntax/imports";
import {
  ancestors,
  argumentOf,
  descendants,
  enclosingFunction,
  enclosingLoops,
} from "../../syntax/query";
import { is, statementOf } from "../../syntax/query";
import type { Call, Expression } from "../../syntax/tree";
import { secondsBelow, timesRun } from "../sites";
import type { Form } from "./rule";

export interface Parse {
  form: Form;
  /** The parser's name in the source, and its call unless it is handed to `map` or `apply`. */
  func: Expression;
  call: Call | null;
  name: string;
  seconds: number;
}

const LEAST_CALLS = 200;
const LEAST_NUMBERS = 10_000;
/** A call that takes longer has a whole column to parse. */
const SLOWEST_SECONDS = 1e-2;

const DATES =
  /^(?:(?:datetime\.datetime|time)\.strptime|dateutil\.parser\.(?:iso)?parse|pandas\.(?:to_datetime|to_timedelta|Timestamp|Period))$/;
const NUMBERS =
  /^(?:float|int|eval|ast\.literal_eval|pandas\.to_numeric|numpy\.(?:float64|fromstring))$/;
const MAPS = /^(?:apply|map|applymap|vectorize)$/;

const isDateutil = ({ library }: Frame): boolean => library === "dateutil";

function isMapped({ parent }: Expression): boolean {
  if (!is(parent, "Call")) return is(parent, "Dict", "keyword");
  return MAPS.test(is(parent.func, "Attribute") ? parent.func.attr : (fullName(parent.func) ?? ""));
}

/** Whether the text was cut from a line, by the code around it. */
function isOfFields(func: Expression): boolean {
  const scope =
    enclosingLoops(func).slice(0, 3).at(-1) ?? enclosingFunction(func) ?? statementOf(func);
  return descendants(scope, "Attribute").some(({ attr }) =>
    /^(?:split|reader|DictReader|findall)$/.test(attr),
  );
}

function readsText(program: Program, call: Call | null): boolean {
  const [text] = call?.args ?? [];
  const whole = is(text, "Subscript") ? text.value : text;
  const value = text && (program.valueOf(text) ?? program.valueOf(whole));
  if (value) return value.kind === "text" || !!value.items?.includes("str");
  return !is(text, "BinOp", "Constant", "Compare") && !(is(text, "Call") && fullName(text.func));
}

function ofReader(
  program: Program,
  call: Call,
  name: string,
): Pick<Parse, "form" | "seconds"> | null {
  const below = (matches: (frame: Frame) => boolean): number =>
    secondsBelow(program, statementOf(call), matches);
  if (name === "numpy.genfromtxt")
    return { form: "reader", seconds: below((frame) => frame.name === "genfromtxt") };
  if (!/^pandas\.(?:read_(?:csv|table|fwf)|to_datetime)$/.test(name)) return null;
  const inPython = below(({ file }) => file.endsWith("python_parser.py"));
  const inDateutil = below(isDateutil);
  if (inPython > inDateutil) return { form: "reader", seconds: inPython };
  // Most of dateutil's time is in its lexer, and the rest of the fallback has no frames.
  const whole = program.secondsIn(statementOf(call));
  return inDateutil > 0.15 * whole ? { form: "column", seconds: whole } : null;
}

export function parseAt(program: Program, func: Expression): Parse | null {
  const name = is(func, "Name", "Attribute") && fullName(func);
  if (!name) return null;
  const call = is(func.parent, "Call") && func.parent.func === func ? func.parent : null;
  const statement = statementOf(func);
  const { trips } = timesRun(program, func);
  const seconds = program.secondsIn(statement, "self");
  // A lambda's calls are not counted among its line's trips.
  const lambda = ancestors(func).find((each) => is(each, "Lambda"));
  const isCalledBack = call ? !!lambda && isMapped(lambda) : isMapped(func);
  const isRepeated =
    isCalledBack || (!!call && trips >= LEAST_CALLS && seconds / trips < SLOWEST_SECONDS);
  const site = { func, call, name };
  if (!isRepeated) {
    const reader = call && ofReader(program, call, name);
    return reader && { ...site, ...reader };
  }
  if (DATES.test(name)) {
    const kind = call?.args[0] && program.valueOf(call.args[0])?.kind;
    if (kind && kind !== "text") return null;
    const [given] = Object.values((lambda && program.callsOf(lambda)?.arguments) ?? {});
    if ((given?.shape?.[0] ?? 0) > LEAST_CALLS) return null;
    const isGuessed =
      /\.parse$|to_datetime/.test(name) && !(call && argumentOf(call, null, "format"));
    const inside = program.secondsInLibrary(
      statement,
      (frame) =>
        isDateutil(frame) || /strptime|tools[\\/](?:datetimes|timedeltas)/.test(frame.file),
    );
    const hasFrames = !/Timestamp|Period/.test(name);
    return {
      ...site,
      form: isGuessed ? "guessed" : "dates",
      seconds: hasFrames ? inside : seconds / 2,
    };
  }
  if (!NUMBERS.test(name) || !readsText(program, call)) return null;
  const isCheap = /^(?:float|int|numpy\.float64)$/.test(name);
  return !isCheap || (isOfFields(func) && trips >= LEAST_NUMBERS / (call ? 1 : 10))
    ? { ...site, form: "numbers", seconds }
    : null;
}
