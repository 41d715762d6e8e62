/** The sampled stacks that a Chrome trace may hold beside its events. Times are microseconds. */
import { groupBy } from "../../../analysis/lists";
import { median } from "../../../analysis/statistics";
import type { ByteSource } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import { z } from "../../../report/zod";
import type { Profile } from "../profile";
import { parseJson } from "../../../io/whole-file";
import { Samples } from "./samples";

const id = z.union([z.string(), z.number()]).transform(String);
const amount = z.coerce.number().nonnegative().max(1e19);

const shape = z.object({
  stackFrames: z.record(z.string(), z.object({ name: z.string(), parent: id.optional() })),
  samples: z.array(
    z.object({ tid: id.default(""), ts: amount, sf: id, weight: amount.default(1) }),
  ),
});

/** `json` is the trace without its events. */
export function readSamples(
  source: ByteSource,
  json: string,
  nameOf: (tid: string) => string,
): Profile {
  const trace = parseJson(source, json, shape, "trace of samples");
  const frames = new Map(Object.entries(trace.stackFrames));
  const samples = new Samples(source.name);

  function stackOf(innermost: string): number[] {
    const stack: number[] = [];
    for (
      let key: string | undefined = innermost;
      key !== undefined;
      key = frames.get(key)?.parent
    ) {
      const frame = frames.get(key);
      if (!frame || stack.length > frames.size) {
        const cause = frame ? "it is among its own callers." : "the file does not list it.";
        throw fileError(source.name, `stack frame ${key.slice(0, 40)}`, cause);
      }
      stack.push(samples.placeOf(frame.name));
    }
    return stack.reverse();
  }

  const threads = groupBy(
    trace.samples.toSorted((a, b) => a.ts - b.ts),
    ({ tid }) => tid,
  );
  // A weight has no unit, so the usual gap between samples says what one is worth.
  const paces = threads
    .flatMap(([, taken]) =>
      taken.slice(1).map(({ ts, weight }, at) => (ts - taken[at].ts) / weight),
    )
    .filter((pace) => pace > 0 && pace < 1e19);
  const pace = paces.length > 0 ? median(paces) / 1e6 : 0;
  for (const [tid, taken] of threads) {
    for (const { sf, ts, weight } of taken) {
      if (pace > 0)
        samples.add(stackOf(sf), weight * pace, {
          thread: nameOf(tid),
          time: (ts - trace.samples[0].ts) / 1e6,
        });
      else samples.add(stackOf(sf), weight);
    }
  }
  return samples.finish(pace > 0 ? "s" : "samples");
}
