/** What `perf script` prints: a heading for each sample, and its frames, the innermost first. */
import { maxBy, groupBy } from "../../../analysis/lists";
import type { ByteSource } from "../../../io/source";
import { formatNames } from "../../../report/format";
import type { Profile } from "../profile";
import { wholeLines } from "../../../io/whole-file";
import { Samples } from "./samples";

/** `-F` chooses the fields, so all but the command and its thread are optional. */
const HEADING =
  /^\s*(?<command>\S.{0,40}?) +(?:-?\d+\/)?(?<thread>-?\d+) +(?:\[\d+\] +)?(?:(?<time>\d{1,12}\.\d+): *)?(?:(?<period>\d{1,15}) +)?(?:(?<event>[a-z]\S*):(?: +|$))?(?<rest>.*)/;
const FRAME =
  /^\s*[\da-f]+ (?<symbol>.+?)(?:\+0x[\da-f]+)?(?: \((?<object>[/[].*|[\w.-]+\.\w+|inlined)\))?$/;
const SOURCE_LINE = /^ {1,4}(?<file>\S.*?):(?<line>\d{1,9})(?<inlined> \(inlined\))?$/;
/** Under `python -X perf`. */
const PYTHON = /^py::(?<name>[^:]+):(?<file>.+)/;
const CLOCK = /^(cpu|task)-clock$/;

interface Entry {
  name: string;
  /** None for an inlined function, which is in its caller's. */
  object?: string;
  file?: string;
  line?: number;
}

interface Sample {
  thread: string;
  time: number;
  period: number;
  event: string;
  frames: Entry[];
}

function entryIn(text: string): Entry | [] {
  const { symbol, object = "" } = (text.length < 20_000 && FRAME.exec(text)?.groups) || {};
  if (!symbol) return [];
  const python = PYTHON.exec(symbol)?.groups;
  if (python) return { name: python.name, object: python.file };
  return { name: symbol, object: object === "inlined" ? undefined : object };
}

/** Without its modifiers, or the kind of core of a hybrid processor. */
const eventIn = (text = ""): string =>
  text
    .replace(/^cpu\w*\//, "")
    .replace(/\/\w*$/, "")
    .replace(/:[a-zA-Z]{1,5}$/, "");

function samplesIn(lines: readonly string[]): Sample[] {
  const samples: Sample[] = [];
  for (const text of lines) {
    if (text.startsWith("#") || text.trim() === "") continue;
    const frames = samples.at(-1)?.frames ?? [];
    const source = SOURCE_LINE.exec(text)?.groups;
    const heading = text.startsWith("\t") || source ? undefined : HEADING.exec(`${text} `)?.groups;
    if (source)
      Object.assign(frames.at(-1) ?? {}, { file: source.file, line: Number(source.line) });
    else if (heading && (heading.time || heading.event || heading.rest === "")) {
      samples.push({
        thread: `${heading.command} ${heading.thread}`,
        time: Number(heading.time),
        period: Number(heading.period),
        event: eventIn(heading.event),
        frames: [entryIn(heading.rest.trim())].flat(),
      });
    } else frames.push(...[entryIn(text.trimEnd())].flat());
  }
  return samples;
}

export function read(source: ByteSource): Profile {
  const events = groupBy(samplesIn(wholeLines(source)), ({ event }) => event);
  const isTime = (name: string): number => (CLOCK.test(name) ? 2 : Number(name.endsWith("cycles")));
  const [event, taken] = maxBy(events, ([name]) => isTime(name)) ?? ["", []];
  const hasPeriods = event !== "" && taken.every(({ period }) => period >= 0);
  const unit = !hasPeriods ? "samples" : CLOCK.test(event) ? "s" : "none";

  const samples = new Samples(source.name);
  for (const { thread, time, period, frames } of taken) {
    let outer: string | undefined;
    const stack = frames.toReversed().map(({ name, object = outer, file, line }) => {
      outer = object;
      return samples.placeOf(name, object, file ? line : undefined, file);
    });
    if (unit === "s") samples.add(stack, period / 1e9, time >= 0 ? { thread, time } : undefined);
    else samples.add(stack, hasPeriods ? period : 1);
  }
  const profile = samples.finish(unit);
  const others = events.map(([name]) => name).filter((name) => name !== event);
  if (others.length > 0) profile.caveats.push(`Read: ${event}. Left out: ${formatNames(others)}.`);
  if (unit === "none") profile.details.quantity = event;
  return profile;
}
