/** From an imported profile, of any size, to the parts of a small Report. */
import {
  allRows,
  keepWidest,
  mergeStacks,
  roundTime,
  withUsedFrames,
} from "../../analysis/call-tree";
import {
  busyTime,
  endTime,
  labelOf,
  outlineSpans,
  SHORT_SPANS,
  spanCount,
} from "../../analysis/timeline";
import { roundToDigits } from "../../report/format";
import type { FullTrace, Lane, Trace } from "../../report/schema";
import { abridged, type Answer } from "./answer";
import { evidenceOf } from "./evidence/evidence";
import { COPY, FILL, LAUNCH } from "./importers/gpu-tally";
import type { Profile, ProfileLane } from "./profile";

const MAX_FUNCTIONS = 5000;
const MAX_TREE_ROWS = 6000;
const MAX_SPANS = 8000;
const MAX_LANES = 64;

function busiest(lanes: readonly ProfileLane[]): readonly ProfileLane[] {
  if (lanes.length <= MAX_LANES) return lanes;
  const busy = new Map(lanes.map((lane) => [lane, busyTime(lane)]));
  const byTime = lanes.toSorted((a, b) => Number(busy.get(b)) - Number(busy.get(a)));
  const kept = new Set(byTime.slice(0, MAX_LANES));
  return lanes.filter((lane) => kept.has(lane));
}

/** On a stream, every span but a copy or a fill is a kernel that was launched. */
function laneSummaries({ lanes, frames }: Profile): Answer["lanes"] {
  if (lanes.length === 0) return undefined;
  const isCopy = frames.map(({ name }) => COPY.test(name));
  const isLaunch = frames.map(({ name }) => LAUNCH.test(name));
  const isKernel = frames.map(({ name }) => !name.startsWith("Memcpy") && !FILL.test(name));
  return busiest(lanes).map((lane) => {
    const launching = lane.device ? isKernel : isLaunch;
    let [launches, copies] = [0, 0];
    for (let row = 0; row < lane.frame.length; row++) {
      if (isCopy[lane.frame[row]]) copies++;
      else if (launching[lane.frame[row]]) launches++;
    }
    return { name: lane.name, busy: roundTime(busyTime(lane)), launches, copies };
  });
}

export function answerOf(profile: Profile): Answer {
  const { unit, total, frames, edges, details } = profile;
  const rows = profile.functions.toSorted((a, b) => b.self - a.self || b.total - a.total);
  const places = new Map(rows.map(({ frame }, place) => [frame, place]));
  const placeOf = (frame: number): number => places.get(frame) ?? Infinity;
  const answer = {
    unit,
    total,
    ...details,
    functions: rows.slice(0, MAX_FUNCTIONS).map(({ frame, ...row }) => ({
      ...frames[frame],
      ...row,
      self: roundTime(row.self),
      total: roundTime(row.total),
    })),
    functionCount: rows.length,
    edges: edges?.map(({ caller, callee, calls, total }) => ({
      caller: placeOf(caller),
      callee: placeOf(callee),
      calls,
      total: roundToDigits(total, 4),
    })),
    evidence: evidenceOf(profile),
    lanes: laneSummaries(profile),
  };
  return abridged(answer, MAX_FUNCTIONS);
}

function outlineLanes(
  whole: readonly ProfileLane[],
  mixed: number,
): { lanes: Lane[]; resolution: number } {
  const end = endTime(whole);
  let resolution = spanCount(whole) > MAX_SPANS ? roundToDigits(end / MAX_SPANS, 1) || 1e-9 : 0;
  for (; ; resolution *= 2) {
    const lanes = whole.map((lane) => ({
      ...labelOf(lane),
      ...outlineSpans(lane, resolution, mixed),
    }));
    if (spanCount(lanes) <= MAX_SPANS) return { lanes, resolution };
  }
}

/** PyTorch numbers its steps, which would keep them apart in the merged tree. */
function withStepsMerged({ frames, tree }: Profile): Pick<Profile, "frames" | "tree"> {
  const isStep = frames.map(({ name }) => name.startsWith("ProfilerStep#"));
  if (!isStep.includes(true)) return { frames, tree };
  const frame = tree.frame.map((each) => (isStep[each] ? frames.length : each));
  return {
    frames: [...frames, { name: "ProfilerStep" }],
    tree: mergeStacks([allRows({ ...tree, frame })]),
  };
}

/** The full trace comes too if the Report could not hold it all. */
export function traceOf(profile: Profile): { trace: Trace; fullTrace?: FullTrace } {
  const { unit, estimated } = profile;
  const { frames, tree: whole } = withStepsMerged(profile);
  const { tree, narrowest } = keepWidest(whole, MAX_TREE_ROWS);
  const all = profile.lanes.map((lane) => ({ ...lane, device: lane.device ?? false }));
  const { lanes, resolution } = outlineLanes(busiest(all), frames.length);
  const trace = withUsedFrames({
    frames: [...frames, SHORT_SPANS],
    tree,
    lanes,
    pruned: { resolution, ...(narrowest && { narrowestFrame: roundToDigits(narrowest, 2) }) },
    ...(unit !== "s" && { unit }),
    ...(estimated && { estimated }),
  });
  const isWhole = narrowest === undefined && spanCount(lanes) === spanCount(all);
  return isWhole ? { trace } : { trace, fullTrace: { frames, tree: whole, lanes: all } };
}
