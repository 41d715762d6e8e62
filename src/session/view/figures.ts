/** The figures of the selected function, stack or span. */
import { selfTime } from "../../analysis/call-tree";
import { endTime, rowOfSpan } from "../../analysis/timeline";
import type { Selected } from "../../report/schema";
import { chosenRoot, flameOf, isPruned, keyOfFlame, rootsOf } from "./flame";
import { functionsOf, type Functions } from "./functions";
import {
  digest,
  keyOfFrame,
  keysOfFrames,
  keysOfLanes,
  parseSelection,
  rowOfStack,
  type Selection,
} from "./selection";
import { traceOf, type Source } from "./source";
import { parseStretch, type View } from "./view";

type Figures = Omit<Selected, "key">;

const MOST_NEIGHBOURS = 8;

function neighboursIn(functions: Functions, key: string): Pick<Figures, "callers" | "callees"> {
  const row = keysOfFrames(functions.rows).indexOf(key);
  const edges = row < 0 ? undefined : functions.edgesAt(row)?.toSorted((a, b) => b.total - a.total);
  function side(own: "caller" | "callee", other: "caller" | "callee"): Figures["callers"] {
    return edges
      ?.filter((edge) => edge[own] === row)
      .slice(0, MOST_NEIGHBOURS)
      .map(({ calls, total, [other]: neighbour }) => {
        const { name, file, line } = functions.rows[neighbour];
        return { name, file, line, calls, total };
      });
  }
  return { callers: side("callee", "caller"), callees: side("caller", "callee") };
}

/** Names the calls that a function's figures cover, unless they are all that there are. */
function scopeOf(source: Source, view: View): string | undefined {
  return view.range ? "the range" : chosenRoot(rootsOf(source), view)?.name;
}

/** A GPU kernel is in no call tree, and only on the timeline. */
function ofKernel(source: Source, view: View, key: string): Figures | null {
  const [from, to] = parseStretch(view.range) ?? [-Infinity, Infinity];
  const { frames, lanes } = traceOf(source);
  const keys = keysOfFrames(frames);
  const found = { self: 0, total: 0, calls: 0 };
  for (const lane of lanes)
    for (let row = 0; row < lane.frame.length; row++) {
      if (keys[lane.frame[row]] !== key) continue;
      const [start, duration] = [lane.start[row], lane.duration[row]];
      if (start >= to || start + duration <= from) continue;
      const outside = Math.max(0, from - start) + Math.max(0, start + duration - to);
      found.self += Math.min(selfTime(lane, row), duration - outside);
      found.total += duration - outside;
      found.calls += lane.calls[row];
    }
  if (found.calls === 0) return null;
  const isRough = !source.fullTrace && source.results.pruned.resolution > 0;
  return {
    ...frames[keys.indexOf(key)],
    ...found,
    whole: Math.min(to, endTime(lanes)) - Math.max(from, 0),
    isRough,
    within: view.range ? "the range" : "the timeline",
  };
}

function ofFunction(source: Source, view: View, key: string): Figures | null {
  const functions = functionsOf(source, view);
  const row = functions.rows[keysOfFrames(functions.rows).indexOf(key)];
  if (!row && (view.range || !scopeOf(source, view))) return ofKernel(source, view, key);
  if (!row)
    return view.before
      ? ofFunction(source, { ...view, variant: view.before, before: "" }, key)
      : null;
  const { name, file, line, self, total, calls } = row;
  const { whole, isRough } = functions;
  return {
    name,
    file,
    line,
    self,
    total,
    calls,
    whole,
    isRough,
    within: scopeOf(source, view),
    ...neighboursIn(functions, key),
  };
}

function ofStack(source: Source, view: View, key: string): Figures | null {
  const { frames, tracks, isCut } = flameOf(source, view);
  for (const track of tracks) {
    const row = rowOfStack(track, frames, key);
    if (row < 0) continue;
    const frame = frames[track.frame[row]];
    return {
      ...frame,
      self: selfTime(track, row),
      total: track.duration[row],
      calls: track.calls[row],
      whole: track.total,
      isRough: isCut || isPruned(source, view),
      ...neighboursIn(functionsOf(source, view), keyOfFrame(frame)),
    };
  }
  return null;
}

function ofSpan(source: Source, span: Selection & { kind: "span" }): Figures | null {
  const { frames, lanes } = traceOf(source);
  const lane = lanes[keysOfLanes(lanes).indexOf(span.key)];
  const row = lane ? rowOfSpan(lane, span.depth, span.start) : -1;
  if (row < 0) return null;
  return {
    ...frames[lane.frame[row]],
    self: selfTime(lane, row),
    total: lane.duration[row],
    calls: lane.calls[row],
    whole: endTime(lanes),
    isRough: false,
    within: lane.name,
  };
}

/** Null if nothing of these kinds is selected, or it is not in view. A link has its sender's figures. */
export function selectedIn(source: Source, view: View): Selected | null {
  const selection = parseSelection(view.select);
  if (!selection || selection.kind === "run") return null;
  const key = digest(view.select + (selection.kind === "span" ? "" : keyOfFlame(view)));
  const kept = source.results.onScreen?.selected;
  if (kept?.key === key) return kept;
  const figures =
    selection.kind === "span"
      ? ofSpan(source, selection)
      : (selection.kind === "stack" ? ofStack : ofFunction)(source, view, selection.key);
  return figures && { key, ...figures };
}
