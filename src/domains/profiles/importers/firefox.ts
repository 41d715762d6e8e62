/** The Firefox Profiler's processed format, which samply and Python's sampler write too. Times are milliseconds. */
import { median } from "../../../analysis/statistics";
import type { ByteSource } from "../../../io/source";
import { roundToDigits } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { z } from "../../../report/zod";
import type { Profile } from "../profile";
import { wholeJson } from "../../../io/whole-file";
import { Samples } from "./samples";

const column = z.array(z.number().min(-1e15).max(1e15).nullable());

/** Later versions moved these, one after another, from each thread to `shared`. */
const tables = z
  .object({
    stringArray: z.array(z.string()),
    stackTable: z.object({
      frame: column,
      prefix: column.optional(),
      prefixOffset: column.optional(),
    }),
    frameTable: z.object({ func: column, line: column.optional() }),
    funcTable: z
      .object({ name: column, resource: column, fileName: column, source: column })
      .partial(),
    resourceTable: z.object({ name: column, lib: column }).partial(),
    sources: z.object({ filename: column }),
  })
  .partial();

const thread = tables.extend({
  name: z.string().default("Thread"),
  tid: z.union([z.string(), z.number()]).optional(),
  samples: z.object({
    stack: column,
    time: column.optional(),
    timeDeltas: column.optional(),
    weight: column.nullish(),
    weightType: z.string().optional(),
  }),
});

const shape = z.object({
  meta: z.object({ interval: z.number().positive().max(1e9) }),
  libs: z.array(z.object({ path: z.string().optional() })).default([]),
  shared: tables.optional(),
  threads: z.array(thread),
});

type Thread = z.infer<typeof thread>;

function timesOf({ samples: { time, timeDeltas = [] } }: Thread): number[] {
  let clock = 0;
  return time?.map(Number) ?? timeDeltas.map((delta) => (clock += Number(delta)));
}

/** The samples' own spacing is the more exact, unless threads were mostly not sampled. */
function intervalOf(threads: readonly Thread[], stated: number): number {
  const gaps = threads.flatMap((each) => timesOf(each).map((time, at, all) => time - all[at - 1]));
  const near = gaps.filter((gap) => gap > stated / 2 && gap < 1.5 * stated);
  return near.length > Math.max(20, gaps.length / 2) ? roundToDigits(median(near), 2) : stated;
}

export function read(source: ByteSource): Profile {
  const { meta, libs, shared, threads } = wholeJson(source, shape, "processed Firefox profile");
  const interval = intervalOf(threads, meta.interval);
  const samples = new Samples(source.name);

  for (const [number, own] of threads.entries()) {
    const { stringArray, stackTable, frameTable, funcTable, resourceTable, sources } = {
      ...shared,
      ...own,
    };
    const { stack: stacks, weight: weights, weightType } = own.samples;
    function fail(cause: string): never {
      throw fileError(source.name, `thread ${number + 1}`, cause);
    }
    if (weightType === "bytes") fail("it counts bytes, not time.");
    const at = <Item>(list?: readonly Item[], index?: number | null): Item | undefined =>
      list?.[index ?? -1];

    const places: number[] = [];
    function placeOf(frame: number): number {
      const func = at(frameTable?.func, frame);
      const name =
        at(stringArray, at(funcTable?.name, func)) ?? fail(`frame ${frame} has no name.`);
      const resource = at(funcTable?.resource, func);
      const file = at(
        stringArray,
        at(funcTable?.fileName, func) ?? at(sources?.filename, at(funcTable?.source, func)),
      );
      const object = at(libs, at(resourceTable?.lib, resource))?.path;
      const line = (file && at(frameTable?.line, frame)) || 0;
      return samples.placeOf(
        name,
        object ?? file ?? at(stringArray, at(resourceTable?.name, resource)),
        line,
        file,
      );
    }

    function stackOf(innermost: number | null): number[] {
      const stack: number[] = [];
      for (let row = innermost ?? -1; row >= 0;) {
        const frame = at(stackTable?.frame, row) ?? fail(`there is no stack ${row}.`);
        stack.push((places[frame] ??= placeOf(frame)));
        const offset = at(stackTable?.prefixOffset, row);
        const caller = offset ? row - offset : (at(stackTable?.prefix, row) ?? -1);
        row = caller < row ? caller : fail(`stack ${row} comes before its caller.`);
      }
      return stack.reverse();
    }

    const times = timesOf(own);
    const name = `${own.name} (${own.tid ?? number + 1})`;
    for (const [index, stack] of stacks.entries()) {
      const weight = at(weights ?? undefined, index) ?? 1;
      if (weight < 0)
        fail("it has negative samples, as a comparison has. Compare its two profiles.");
      if (stack === null) continue;
      const length = weightType === "tracing-ms" ? weight : weight * interval;
      const time = times[index] ?? fail(`sample ${index + 1} has no time.`);
      // One sample can stand for all those before it in which the thread slept.
      const start = weightType === "tracing-ms" ? time : time - length;
      samples.add(stackOf(stack), length / 1000, { thread: name, time: start / 1000 });
    }
  }
  return samples.finish("s");
}
