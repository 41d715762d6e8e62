/** pprof's profile.proto, as Go, gperftools' converter and others write it. */
import type { ByteSource } from "../../../io/source";
import { formatNames } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Profile } from "../profile";
import { SECONDS, wholeBytes } from "../../../io/whole-file";
import { BadMessage, Message } from "./protobuf";
import { Samples } from "./samples";

const PROFILE = {
  sampleType: 1,
  sample: 2,
  mapping: 3,
  location: 4,
  function: 5,
  strings: 6,
  duration: 10,
};
const VALUE_TYPE = { type: 1, unit: 2 };
const SAMPLE = { locations: 1, values: 2 };
const MAPPING = { file: 5 };
const LOCATION = { mapping: 2, address: 3, lines: 4 };
const LINE = { function: 1, line: 2 };
const FUNCTION = { name: 2, file: 4 };

const byId = (messages: Message[]): Map<number, Message> =>
  new Map(messages.map((message) => [message.number(1), message]));

function fromMessage(file: string, profile: Message): Profile {
  const decoder = new TextDecoder();
  const strings = profile.parts(PROFILE.strings).map((bytes) => decoder.decode(bytes));
  const damaged = (): never => {
    throw new BadMessage();
  };
  const text = (message: Message, field: number): string =>
    strings[message.number(field)] ?? damaged();

  const types = profile.messages(PROFILE.sampleType);
  const kinds = types.map((type) => text(type, VALUE_TYPE.type));
  const scales = types.map((type) => SECONDS.get(text(type, VALUE_TYPE.unit)));
  const timed = scales.findIndex(Boolean);
  const column = timed >= 0 ? timed : kinds.findIndex((kind) => /^samples?$/.test(kind));
  if (column < 0) {
    const cause = `this pprof file counts ${formatNames(kinds)}, not time. Record a CPU profile.`;
    throw fileError(file, null, cause);
  }

  const samples = new Samples(file);
  const mappings = byId(profile.messages(PROFILE.mapping));
  const functions = byId(profile.messages(PROFILE.function));
  /** A location has several lines where functions were inlined, the innermost first. */
  function placesOf(location: Message): number[] {
    const mapping = mappings.get(location.number(LOCATION.mapping));
    const object = mapping && text(mapping, MAPPING.file);
    const places = location.messages(LOCATION.lines).map((line) => {
      const called = functions.get(line.number(LINE.function)) ?? damaged();
      const path = text(called, FUNCTION.file);
      const at = path ? line.number(LINE.line) : 0;
      return samples.placeOf(text(called, FUNCTION.name), path || object, at);
    });
    if (places.length > 0) return places;
    return [samples.placeOf(`0x${location.number(LOCATION.address).toString(16)}`, object)];
  }
  const locations = new Map(
    Array.from(byId(profile.messages(PROFILE.location)), ([id, each]) => [id, placesOf(each)]),
  );

  for (const bytes of profile.parts(PROFILE.sample)) {
    const sample = new Message(bytes);
    const value = sample.numbers(SAMPLE.values)[column] ?? damaged();
    if (value >= 2 ** 63) {
      const cause =
        "it has negative samples, as a difference of two profiles has. Compare those two.";
      throw fileError(file, null, cause);
    }
    const stack = sample.numbers(SAMPLE.locations).flatMap((id) => locations.get(id) ?? damaged());
    samples.add(stack.reverse(), value * (scales[column] ?? 1));
  }
  const read = samples.finish(timed >= 0 ? "s" : "samples");
  const wall = profile.number(PROFILE.duration) / 1e9;
  if (kinds[column] === "delay")
    read.caveats.push("These are the times for which goroutines were blocked, not CPU times.");
  return { ...read, details: { ...read.details, ...(wall > 0 && timed >= 0 && { wall }) } };
}

export function read(source: ByteSource): Profile {
  try {
    return fromMessage(source.name, new Message(wholeBytes(source)));
  } catch (error) {
    if (!(error instanceof BadMessage)) throw error;
    throw fileError(source.name, null, "this pprof file is cut short or damaged. Copy it again.");
  }
}
