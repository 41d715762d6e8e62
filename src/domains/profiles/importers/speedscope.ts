/** speedscope's own JSON, which py-spy and others write too. */
import type { ByteSource } from "../../../io/source";
import { plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { z } from "../../../report/zod";
import { FrameTable, fromLanes, type Profile } from "../profile";
import { SECONDS, wholeJson } from "../../../io/whole-file";
import { LineTally } from "./lines";
import { NO_STACK, StackLane } from "../stack-lane";

/** The long lists are checked as they are read, which is many times faster. */
const list = <Item>(): z.ZodType<Item[]> =>
  z.custom<Item[]>(Array.isArray, { error: "expected a list" });
const heading = { name: z.string().nullish(), unit: z.string(), startValue: z.number().nullish() };

const thread = z.discriminatedUnion("type", [
  z.object({
    ...heading,
    type: z.literal("sampled"),
    samples: list<unknown>(),
    weights: list<unknown>(),
  }),
  z.object({
    ...heading,
    type: z.literal("evented"),
    events: list<{ type?: unknown; frame?: unknown; at?: unknown } | null>(),
  }),
]);

const shape = z.object({
  exporter: z.string().catch(""),
  shared: z.object({
    frames: z.array(
      z.object({
        name: z.string(),
        file: z.string().nullish(),
        line: z.number().nullish().catch(null),
      }),
    ),
  }),
  profiles: z.array(thread).min(1),
});

const isAmount = (value: unknown): value is number =>
  typeof value === "number" && value >= 0 && value < 1e19;

/** Two functions of one name in one file are rare, apart from those without a name of their own. */
function hasSeveralLines(frames: z.infer<typeof shape>["shared"]["frames"]): boolean {
  const named = frames.filter(({ name, file, line }) => file && line && /^[a-z]/i.test(name));
  const functions = new Set(named.map(({ name, file }) => `${name} ${file}`));
  return (
    new Set(named.map(({ name, file, line }) => `${name} ${file} ${line}`)).size >
    1.2 * functions.size
  );
}

export function read(source: ByteSource): Profile {
  const { exporter, shared, profiles } = wholeJson(source, shape, "speedscope profile");
  const table = new FrameTable(source.name);
  // Without the line, since py-spy writes a frame for each line of a function.
  const frames = shared.frames.map(({ name, file }) => table.numberOf(name, file ?? undefined));
  // Others write the line on which a function begins, so that it has only one.
  const hasLines = /^(py-spy|austin|rbspy)/i.test(exporter) || hasSeveralLines(shared.frames);
  const tally = new LineTally();
  const places = shared.frames.map(({ line }, at) =>
    tally.numberOf({ frame: frames[at], line: (hasLines && line) || 0 }),
  );
  let clipped = 0;

  function laneOf(profile: z.infer<typeof thread>, number: number): StackLane {
    const lane = new StackLane(source.name);
    let item = 0;
    function fail(cause: string): never {
      const place = `profile ${number}, ${profile.type === "sampled" ? "sample" : "event"} ${item + 1}`;
      throw fileError(source.name, place, cause);
    }
    const frameOf = (index: unknown): number =>
      (typeof index === "number" ? frames[index] : undefined) ??
      fail("it names a frame that the file does not list.");

    if (profile.type === "sampled") {
      for (; item < Math.max(profile.samples.length, profile.weights.length); item++) {
        const [stack, weight] = [profile.samples[item], profile.weights[item]];
        if (!Array.isArray(stack) || !isAmount(weight))
          fail("it needs a stack, and a weight of 0 or more.");
        lane.sample(stack.length > 0 ? stack.map(frameOf) : [table.numberOf(NO_STACK)], weight);
        tally.add(
          stack.map((index) => places[index]),
          weight * (SECONDS.get(profile.unit) ?? 1),
        );
      }
      return lane;
    }
    const origin = Math.min(profile.startValue ?? 0, Number(profile.events[0]?.at));
    for (let last = 0; item < profile.events.length; item++) {
      const { type, frame, at } = profile.events[item] ?? {};
      const time = typeof at === "number" ? at - origin : NaN;
      if (!isAmount(time) || time < last) fail("its time is missing, or before the last event's.");
      lane.advanceTo((last = time));
      if (type === "O") lane.open(frameOf(frame));
      else if (type === "C") {
        let depth = lane.depth - 1;
        while (depth >= 0 && lane.frameAt(depth) !== frameOf(frame)) depth--;
        if (depth < 0) continue;
        clipped += lane.depth - 1 - depth;
        lane.closeTo(depth);
      } else fail('its type must be "O" or "C".');
    }
    clipped += lane.depth;
    return lane;
  }

  // Times and counts cannot be added up, so the first profile decides which are read.
  const kindOf = ({ unit }: { unit: string }): string => (SECONDS.has(unit) ? "s" : unit);
  const kind = kindOf(profiles[0]);
  const lanes = profiles.flatMap((profile, index) => {
    if (kindOf(profile) !== kind) return [];
    const name = profile.name || `Thread ${index + 1}`;
    return [laneOf(profile, index + 1).finish(name, SECONDS.get(profile.unit))];
  });
  const others = profiles.length - lanes.length;
  const caveats = [
    others > 0 && `Left out: ${plural(others, "profile")} in another unit than the first.`,
    clipped > 0 &&
      `Clipped: ${plural(clipped, "span")} still open when the caller or the file ended.`,
  ];
  return {
    ...fromLanes(table, lanes, { unit: kind === "s" ? "s" : "none", counted: false }),
    caveats: caveats.filter((caveat) => caveat !== false),
    details: { lines: tally.lines(table.frames) },
  };
}
