import { useMemo, type ReactNode } from "react";
import { largest, median } from "../../../analysis/statistics";
import { endTime } from "../../../analysis/timeline";
import { formatCount, formatPercent } from "../../../report/format";
import {
  canCollapse,
  chosenRoot,
  flameOf,
  isPruned,
  pairInView,
  rootsOf,
  treeInView,
  type Root,
} from "../../../session/view/flame";
import { isAt, selectedLine, viewOfLine } from "../../../session/view/lines";
import {
  formatSelection,
  keyOfStack,
  parseSelection,
  rowOfStack,
} from "../../../session/view/selection";
import { traceOf, type Source } from "../../../session/view/source";
import type { View } from "../../../session/view/view";
import { Toolbar } from "../../kit/Toolbar";
import { useView, useViewSetting } from "../../state/view";
import type { ResultsProps } from "../props";
import { ExportMenu } from "./ExportMenu";
import styles from "./flame.module.css";
import { lineTrackOf } from "./line-track";
import { findMatches, formatMatches, nextMatch } from "./matches";
import { ScopeControls } from "./ScopeControls";
import { SearchBox } from "./SearchBox";
import { SpanCanvas } from "./SpanCanvas";
import { toTrack, type Pick } from "./track";
import { useFlameView } from "./useFlame";
import { usePaint } from "./usePaint";
import { moveTimeline, useFlameZoom } from "./zoom";

const ROW_HEIGHTS = [18, 24] as const;

/** Pairs a job's baseline with the chosen variant, or else with its fastest on as many workers. */
function beforeAndAfter(roots: readonly Root[], chosen?: Root): View | null {
  const timed = roots.flatMap(({ variant }) =>
    variant && variant.agrees !== false ? variant : [],
  );
  const job = (chosen?.variant ?? timed[0])?.job;
  const [before, ...others] = timed.filter((variant) => variant.job === job);
  const pace = ({ seconds, slice }: (typeof timed)[number]): number =>
    median(seconds) / (slice?.size || 1);
  const after =
    others.find((variant) => variant === chosen?.variant) ??
    others.filter(({ workers }) => workers === before.workers).sort((a, b) => pace(a) - pace(b))[0];
  return after ? { before: before.label, variant: after.label } : null;
}

function describe(source: Source, view: View, root?: Root): string {
  const { results, fullTrace } = source;
  const { slice, workers = 1 } = root?.variant ?? {};
  const on = slice ? ` on ${formatCount(slice.size)} ${slice.unit}` : "";
  const pass = pairInView(source, view) ? "one pass of each" : `one pass${on}`;
  const isRecorded = root?.variant?.backend === "external";
  const parts = view.range
    ? [
        "All that ran in the range, added up over its threads",
        !fullTrace &&
          results.pruned.resolution > 0 &&
          "Short spans were merged, so its edges are rough",
      ]
    : [
        root?.variant &&
          `${root.isYours ? "Shows" : "A demonstration:"} ${results.onePass ? pass : "every repeat, added up"}${isRecorded ? ", under the recorder" : ""}`,
        root &&
          (root.variant && !isRecorded
            ? workers > 1
            : (results.pruned.lanes ?? results.lanes.length) !== 1) &&
          "Times are added up over the workers",
        !root &&
          results.lanes.filter(({ device }) => !device).length > 1 &&
          "Times are added up over the threads",
        results.estimated &&
          "Widths and calls are estimated, since the file does not record whole stacks",
        !fullTrace &&
          results.pruned.narrowestFrame &&
          "The narrowest frames are folded into their callers",
      ];
  return parts.flatMap((part) => (part ? `${part}. ` : [])).join("");
}

export function FlamePanel({ results, source }: ResultsProps): ReactNode {
  const view = useFlameView();
  const [select, setSelect] = useViewSetting("select");
  const flame = useMemo(() => flameOf(source, view), [source, view]);
  const isWholeRun = !view.range && !results.onePass;
  const { tracks, frames, lines } = useMemo(() => {
    const stacks = flame.tracks.map((each) => toTrack(each.name, each, each.total));
    const extra = isWholeRun ? lineTrackOf(source, flame) : null;
    return extra
      ? {
          tracks: [...stacks, extra.track],
          frames: [...flame.frames, ...extra.frames],
          lines: extra.frames,
        }
      : { tracks: stacks, frames: flame.frames, lines: [] };
  }, [source, flame, isWholeRun]);
  const total = largest(flame.tracks.map((each) => each.total)) || 1;
  const paint = usePaint(frames, results.unit);
  const zoom = useFlameZoom();

  const selected = useMemo(() => {
    const selection = parseSelection(select);
    const place = selectedLine(source, select);
    const line = lines.findIndex((each) => isAt(place, each));
    if (line >= 0) return { track: flame.tracks.length, row: line };
    if (selection?.kind !== "stack") return null;
    const rows = flame.tracks.map((track) => rowOfStack(track, flame.frames, selection.key));
    const track = rows.findIndex((row) => row >= 0);
    return track < 0 ? null : { track, row: rows[track] };
  }, [source, flame, lines, select]);
  function choose(pick: Pick | null): void {
    if (!pick) return setSelect("");
    const stacks = flame.tracks.at(pick.track);
    if (!stacks) return useView.setState(viewOfLine(source, lines[pick.row]));
    setSelect(formatSelection({ kind: "stack", key: keyOfStack(stacks, flame.frames, pick.row) }));
  }
  const lit =
    selected && paint.matches?.size
      ? new Set(paint.matches).add(tracks[selected.track].spans.frame[selected.row])
      : null;

  const trace = traceOf(source);
  const { found: framesInTrace } = usePaint(trace.frames, results.unit);
  const found = useMemo(
    () => paint.found && findMatches(flame.tracks.slice(-1), paint.found),
    [flame, paint.found],
  );
  const isCollapsible = useMemo(() => canCollapse(source), [source]);
  const isCollapsed = isCollapsible && view.libraries !== "shown";
  const isHidden = useMemo(
    () =>
      isCollapsed &&
      found?.count === 0 &&
      treeInView(source, view).frame.some((frame) => framesInTrace?.has(frame)),
    [isCollapsed, found, source, view, framesInTrace],
  );

  /** What the flame graph lacks, such as a GPU's kernel, is looked for on the timeline. */
  function step(backwards: boolean): void {
    if (found?.count) zoom.move((range) => nextMatch(found, total, range, backwards));
    else if (framesInTrace) {
      const end = endTime(trace.lanes) || 1;
      moveTimeline(end, (range) =>
        nextMatch(findMatches(trace.lanes, framesInTrace), end, range, backwards),
      );
    }
  }

  const isCut = flame.isCut || isPruned(source, view);
  const roots = rootsOf(source);
  const root = chosenRoot(roots, view);
  const pair = results.onePass && !view.range && beforeAndAfter(roots, root);
  const isPaired = pairInView(source, view) !== null;
  const alone = { before: "", variant: root?.name };
  return (
    <>
      <Toolbar>
        <ScopeControls source={source} />
        {pair && (
          <button
            type="button"
            aria-pressed={isPaired}
            onClick={() => useView.setState({ part: "", ...(isPaired ? alone : pair) })}
          >
            Before and after
          </button>
        )}
        {isCollapsible && (
          <label>
            <input
              type="checkbox"
              checked={isCollapsed}
              onChange={({ target }) =>
                useView.setState({ part: "", libraries: target.checked ? "" : "shown" })
              }
            />
            Collapse libraries
          </label>
        )}
        <SearchBox onStep={step} />
      </Toolbar>
      <SpanCanvas
        label="Flame graph"
        tracks={tracks}
        total={total}
        rowHeights={ROW_HEIGHTS}
        paint={{ ...paint, isPruned: isCut, matches: paint.found ?? lit ?? paint.matches }}
        zoom={zoom}
        selected={selected}
        onSelect={choose}
      />
      <div className={styles.footer}>
        <small>{describe(source, view, root)}</small>
        <small role="status">
          {isHidden
            ? "The matches are inside collapsed libraries"
            : found &&
              formatMatches(found, isCut) +
                (found.count > 0
                  ? `, ${formatPercent(found.time / (flame.tracks.at(-1)?.total || 1))}`
                  : "")}
        </small>
        <ExportMenu source={source} />
      </div>
    </>
  );
}
