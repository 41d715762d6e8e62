/**
 * The first release named what was selected by its row. Its links still open: the rows are looked up
 * in the link's own Report, which is what its recipient was shown.
 */
import { collapseLibraries } from "../../analysis/call-graph";
import { layOut } from "../../analysis/call-tree";
import { busyTime, endTime } from "../../analysis/timeline";
import type { Results } from "../../report/schema";
import { namesOfFindings } from "./findings";
import { canCollapse, libraryFrames, rootsOf } from "./flame";
import { matcher } from "./functions";
import { formatSelection, keyOfFrame, keyOfStack, keysOfLanes, pathTo } from "./selection";
import type { Source } from "./source";
import { formatStretch, parseStretch, type View } from "./view";

type Retired =
  "flame" | "lane" | "zoom" | "frame" | "timeline" | "span" | "callers" | "function" | "order";
type OldView = View & Partial<Record<Retired, string>>;

/** As in `0_12`: a track, and a row in it. */
const pickIn = (text = ""): number[] => text.split("_").map((part) => Number.parseInt(part));

function onTimeline({ lanes }: Results, lane: number, row: number, zoom?: string): View {
  const { depth, start } = lanes[lane] ?? {};
  const key = keysOfLanes(lanes)[lane];
  const [shares, end] = [parseStretch(zoom), endTime(lanes)];
  return {
    ...(depth?.[row] !== undefined && {
      select: formatSelection({ kind: "span", key, depth: depth[row], start: start[row] }),
    }),
    ...(shares && { times: formatStretch([shares[0] * end, shares[1] * end]) }),
  };
}

/** One lane was drawn in time order, which is now the timeline's job. */
function inTimeOrder(results: Results, { lane, frame, zoom }: OldView): View {
  const { lanes } = results;
  const busiest = lanes.toSorted((a, b) => b.frame.length - a.frame.length)[0];
  const shown = lanes.find(({ name }) => name === lane) ?? busiest;
  const share = endTime([shown]) / endTime(lanes);
  const scaled = parseStretch(zoom)?.map((edge) => edge * share);
  const view = onTimeline(results, lanes.indexOf(shown), pickIn(frame)[1], scaled?.join("_"));
  return { ...view, maximised: "strip" };
}

/** Every variant was drawn side by side, and a search kept its matches from being collapsed. */
function merged(source: Source, { frame, zoom, libraries, search }: OldView): View {
  const { frames, tree: whole } = source.results;
  const [inLibrary, matches] = [libraryFrames(frames), matcher(search)];
  const tree = layOut(
    libraries !== "shown" && canCollapse(source)
      ? collapseLibraries(whole, (each) => inLibrary[each] && !matches?.(frames[each]))
      : whole,
  );
  const row = pickIn(frame)[1];
  const view: View = { part: zoom };
  if (row in tree.frame)
    view.select = formatSelection({ kind: "stack", key: keyOfStack(tree, frames, row) });
  const shares = parseStretch(zoom);
  if (rootsOf(source).length === 0 || !(shares || view.select)) return view;

  const [from, to] = (shares ?? [0, 1]).map((share) => share * busyTime(tree));
  const root = view.select
    ? pathTo(tree, row)[0]
    : tree.start.findLastIndex((start, at) => tree.depth[at] === 0 && start <= (from + to) / 2);
  if (root < 0) return view;
  const within = (time: number): number =>
    Math.max(0, Math.min(1, (time - tree.start[root]) / tree.duration[root]));
  const part = within(to) - within(from) < 0.99 ? `${within(from)}_${within(to)}` : "";
  return { ...view, variant: frames[tree.frame[root]].name, part };
}

export function upgradeView(source: Source, old: OldView): View {
  const { results, study } = source;
  const {
    flame,
    lane: _,
    zoom,
    frame,
    timeline,
    span,
    callers,
    function: listed,
    order,
    ...kept
  } = old;
  const [lane, row] = pickIn(span);
  const chosen =
    results.frames[Number(callers || NaN)] ??
    (results.answer && study.listedFunctions?.(results.answer).rows[Number(listed || NaN)]);
  const isTimeOrder = flame === "time" && results.lanes.length > 0;
  return {
    ...kept,
    ...(/^\d+$/.test(old.finding ?? "") && {
      finding: namesOfFindings(results.findings)[Number(old.finding)],
    }),
    ...(order && { sort: order }),
    ...((flame === "table" || order || listed) && { main: "functions" }),
    ...(chosen && { select: formatSelection({ kind: "function", key: keyOfFrame(chosen) }) }),
    ...((span || timeline) && onTimeline(results, lane, row, timeline)),
    ...(isTimeOrder ? inTimeOrder(results, old) : (zoom || frame) && merged(source, old)),
  };
}
