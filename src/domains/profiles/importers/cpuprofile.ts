/** V8's .cpuprofile: a tree of nodes, and samples that each name one. Times are microseconds. */
import { sum } from "../../../analysis/statistics";
import type { ByteSource } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import { z } from "../../../report/zod";
import { FrameTable, fromLanes, tooMany, type Profile } from "../profile";
import { wholeJson } from "../../../io/whole-file";
import { linesOfCosts } from "./lines";
import { NO_STACK, StackLane } from "../stack-lane";

/** A sample names only its innermost frame, so a small file can stand for endless deep stacks. */
const MAX_FRAMES = 50_000_000;

const shape = z.object({
  nodes: z.array(
    z.object({
      id: z.number(),
      callFrame: z.object({
        functionName: z.string(),
        url: z.string().optional(),
        lineNumber: z.int().optional(),
      }),
      children: z.array(z.number()).optional(),
      parent: z.number().optional(),
      positionTicks: z.array(z.object({ line: z.int(), ticks: z.int().nonnegative() })).catch([]),
    }),
  ),
  startTime: z.number(),
  endTime: z.number(),
  samples: z.array(z.number()),
  timeDeltas: z.array(z.number().min(-1e15).max(1e15)),
});

export function read(source: ByteSource): Profile {
  const { nodes, samples, timeDeltas, startTime, endTime } = wholeJson(source, shape, "V8 profile");
  if (samples.length !== timeDeltas.length) {
    throw fileError(source.name, null, "its samples and timeDeltas differ in length.");
  }
  const table = new FrameTable(source.name);
  const frames = new Map<number, number | null>();
  const parents = new Map<number, number>();
  for (const { id, callFrame, children = [], parent } of nodes) {
    const { functionName, url, lineNumber = -1 } = callFrame;
    const line = Math.max(0, lineNumber + 1);
    const isRoot = functionName === "(root)";
    frames.set(id, isRoot ? null : table.numberOf(functionName || "(anonymous)", url, line));
    if (parent !== undefined) parents.set(id, parent);
    for (const child of children) parents.set(child, id);
  }

  function stackOf(sample: number): number[] {
    const stack: number[] = [];
    let steps = 0;
    for (let id: number | undefined = samples[sample]; id !== undefined; id = parents.get(id)) {
      const frame = frames.get(id);
      if (frame === undefined || ++steps > nodes.length) {
        const cause = frame === undefined ? `there is no node ${id}.` : "its nodes form a cycle.";
        throw fileError(source.name, `sample ${sample + 1}`, cause);
      }
      if (frame !== null) stack.push(frame);
    }
    return stack.length > 0 ? stack.reverse() : [table.numberOf(NO_STACK)];
  }

  // A delta is the gap before its sample, and can be negative. A sample lasts until the next.
  let clock = 0;
  const times = timeDeltas.map((delta) => (clock += delta));
  const order = Array.from(times.keys()).sort((a, b) => times[a] - times[b]);
  const lane = new StackLane(source.name);
  let stack: number[] = [];
  let walked = 0;
  const selfTimes = new Map<number, number>();
  for (const [rank, sample] of order.entries()) {
    if (samples[sample] !== samples[order[rank - 1]]) stack = stackOf(sample);
    if ((walked += stack.length) > MAX_FRAMES) {
      throw tooMany(source.name, `sample ${sample + 1}`, MAX_FRAMES, "frames in its stacks");
    }
    const length = times[order[rank + 1] ?? sample] - times[sample];
    lane.sample(stack, length);
    selfTimes.set(samples[sample], (selfTimes.get(samples[sample]) ?? 0) + length / 1e6);
  }
  const profile = fromLanes(table, [lane.finish("Main thread", 1e-6)], {
    unit: "s",
    counted: false,
  });
  // V8 counts the lines of a function's own samples, but does not say which line made a call.
  const costs = nodes.flatMap(({ id, positionTicks }) => {
    const frame = frames.get(id);
    const tick = (selfTimes.get(id) ?? 0) / (sum(positionTicks.map(({ ticks }) => ticks)) || 1);
    return typeof frame === "number"
      ? positionTicks.map(({ line, ticks }) => ({ frame, line, time: ticks * tick }))
      : [];
  });
  const wall = Math.max(0, endTime - startTime) / 1e6;
  return {
    ...profile,
    language: "JavaScript",
    details: { wall, lines: linesOfCosts(profile, costs) },
  };
}
