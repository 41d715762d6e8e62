/** A Report's stacks in other tools' formats, as pieces of text, since one string has a size limit. */
import { selfTimes } from "../../analysis/call-tree";
import { sum } from "../../analysis/statistics";
import type { SpanColumns } from "../../analysis/timeline";
import { formatCount } from "../../report/format";
import { InputError } from "../../report/input-error";
import type { CallTree, Frame, FullTrace, Results } from "../../report/schema";

const MAX_STACK_ENTRIES = 20_000_000;
const PIECE_ITEMS = 10_000;

/** Each stack that has time of its own. `frames` is reused from one to the next. */
function* stacksOf(tree: CallTree): Generator<{ frames: number[]; self: number }> {
  const self = selfTimes(tree);
  if (sum(tree.depth.filter((_, row) => self[row] > 0)) > MAX_STACK_ENTRIES) {
    throw new InputError(
      `These stacks are too deep to export: the limit is ${formatCount(MAX_STACK_ENTRIES)} frames in all.`,
    );
  }
  const frames: number[] = [];
  for (const [row, frame] of tree.frame.entries()) {
    frames.length = tree.depth[row];
    frames.push(frame);
    if (self[row] > 0) yield { frames, self: self[row] };
  }
}

function* joined(items: Iterable<string>, separator: string): Generator<string> {
  let piece = "";
  let count = 0;
  for (const item of items) {
    piece += count++ === 0 ? item : separator + item;
    if (count % PIECE_ITEMS > 0) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

/** As py-spy writes it. The format has no escapes, so a name cannot keep a semicolon. */
function foldedName({ name, file, line }: Frame): string {
  const text = file ? `${name} (${file}:${line ?? 0})` : name;
  return text.replaceAll(";", ",").replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, " ");
}

function* foldedLines(results: Results, full?: FullTrace): Generator<string> {
  const { frames, tree } = full?.tree ? { frames: full.frames, tree: full.tree } : results;
  const names = frames.map(foldedName);
  for (const stack of stacksOf(tree)) {
    const count = results.unit ? stack.self : Math.round(stack.self * 1e6);
    if (count > 0) yield `${stack.frames.map((frame) => names[frame]).join(";")} ${count}\n`;
  }
}

/** Rounding may leave a span a hair past its neighbour, so time is never let run backwards. */
function* eventsOf({ frame, depth, start, duration }: SpanColumns): Generator<string> {
  const open: number[] = [];
  let now = 0;
  const event = (type: string, row: number, at: number): string => {
    now = Math.max(now, Math.round(at * 1e9) / 1e9);
    return `{"type":"${type}","frame":${frame[row]},"at":${now}}`;
  };
  for (let row = 0; row <= depth.length; row++) {
    for (const last of open.splice(depth[row] ?? 0).reverse()) {
      yield event("C", last, start[last] + duration[last]);
    }
    if (row === depth.length) return;
    open.push(row);
    yield event("O", row, start[row]);
  }
}

function* sampledProfile(tree: CallTree, unit: string): Generator<string> {
  const [samples, weights]: [string[], number[]] = [[], []];
  for (const { frames, self } of stacksOf(tree)) {
    samples.push(`[${frames.join()}]`);
    weights.push(self);
  }
  yield `{"type":"sampled","name":"Merged stacks","unit":"${unit}","startValue":0,"endValue":${sum(weights)},"samples":[`;
  yield* joined(samples, ",");
  yield `],"weights":[${weights.join()}]}`;
}

/** A profile for each lane if all their spans are at hand, or else one of the merged stacks. */
function* speedscope(results: Results, full?: FullTrace): Generator<string> {
  const unit = results.unit ? "none" : "seconds";
  const { frames, tree } = full?.tree ? { frames: full.frames, tree: full.tree } : results;
  const lanes = full?.lanes ?? (results.pruned.resolution === 0 ? results.lanes : []);
  const heading = {
    $schema: "https://www.speedscope.app/file-format-schema.json",
    exporter: "whyslow",
    name: results.label ?? results.study,
    shared: { frames },
  };
  yield `${JSON.stringify(heading).slice(0, -1)},"profiles":[`;
  if (lanes.length === 0) yield* sampledProfile(tree, unit);
  for (const [index, lane] of lanes.entries()) {
    const last = Array.prototype.lastIndexOf.call(lane.depth, 0);
    const endValue = last < 0 ? 0 : lane.start[last] + lane.duration[last];
    const profile = { type: "evented", name: lane.name, unit, startValue: 0, endValue };
    yield `${index > 0 ? "," : ""}${JSON.stringify(profile).slice(0, -1)},"events":[`;
    yield* joined(eventsOf(lane), ",");
    yield "]}";
  }
  yield "]}\n";
}

export const EXPORTS = {
  speedscope: { label: "speedscope JSON", ending: "speedscope.json", write: speedscope },
  folded: {
    label: "Folded stacks",
    ending: "folded.txt",
    write: (results: Results, full?: FullTrace) => joined(foldedLines(results, full), ""),
  },
};
