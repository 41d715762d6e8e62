import { useDeferredValue, useMemo, type ReactNode } from "react";
import { busyTime, endTime, rowOfSpan } from "../../../analysis/timeline";
import { formatPercent } from "../../../report/format";
import type { FullTrace } from "../../../report/schema";
import { selectedIn } from "../../../session/view/figures";
import { formatSelection, keysOfLanes, parseSelection } from "../../../session/view/selection";
import { libraryFrames, prepareRange } from "../../../session/view/flame";
import { traceOf, type Source } from "../../../session/view/source";
import { formatStretch, parseStretch, type Stretch } from "../../../session/view/view";
import { Toolbar } from "../../kit/Toolbar";
import { useView, useViewSetting } from "../../state/view";
import type { ResultsProps } from "../props";
import { findMatches, formatMatches } from "./matches";
import { ownSpans } from "./own-spans";
import { SpanCanvas } from "./SpanCanvas";
import { toTrack, type Pick } from "./track";
import { UsageStrips } from "./UsageStrips";
import { usePaint } from "./usePaint";
import { useTimelineZoom } from "./zoom";

const ROW_HEIGHTS = [5, 18] as const;

function chooseRange(source: Source, stretch: Stretch | null): void {
  const range = stretch ? formatStretch(stretch) : "";
  void prepareRange(source, range).then(() => useView.setState({ range, part: "" }));
}

function Timeline({ results, source }: ResultsProps): ReactNode {
  const { lanes, frames } = traceOf(source);
  const paint = usePaint(frames, results.unit);
  const [select, setSelect] = useViewSetting("select");
  const [range] = useViewSetting("range");
  const isCollapsed = useView(
    ({ libraries }) => source.study.collapsesLanes && libraries !== "shown",
  );
  const usage = results.answer && source.study.usageOf?.(results.answer);
  const { end, own, tracks, keys, gutter } = useMemo(() => {
    const folded = isCollapsed ? lanes.map((lane) => ownSpans(lane, libraryFrames(frames))) : null;
    const last = endTime(lanes) || 1;
    return {
      end: last,
      own: folded,
      tracks: lanes.map((lane, at) => toTrack("", folded?.[at].spans ?? lane, last)),
      keys: keysOfLanes(lanes),
      gutter: lanes.map((lane) => ({
        name: lane.name,
        note: `busy ${formatPercent(busyTime(lane) / last)}`,
      })),
    };
  }, [lanes, frames, isCollapsed]);
  const zoom = useTimelineZoom(end);
  const found = useMemo(() => paint.found && findMatches(lanes, paint.found), [lanes, paint.found]);

  // A link may have merged the span with its neighbours. Its outline is drawn from its figures.
  const { selected, outlined } = useMemo(() => {
    const span = parseSelection(select);
    const track = span?.kind === "span" ? keys.indexOf(span.key) : -1;
    const duration = track < 0 ? undefined : selectedIn(source, { select })?.total;
    if (span?.kind !== "span" || duration === undefined) return { selected: null };
    const row = rowOfSpan(lanes[track], span.depth, span.start);
    if (own) {
      const drawn = own[track].rows.indexOf(row);
      return { selected: drawn < 0 ? null : { track, row: drawn } };
    }
    return { selected: row < 0 ? null : { track, row }, outlined: { ...span, track, duration } };
  }, [source, lanes, own, keys, select]);

  function choose(pick: Pick | null): void {
    if (!pick) return setSelect("");
    const { depth, start } = lanes[pick.track];
    const row = own?.[pick.track].rows[pick.row] ?? pick.row;
    setSelect(
      formatSelection({
        kind: "span",
        key: keys[pick.track],
        depth: depth[row],
        start: start[row],
      }),
    );
  }

  const resolution = source.fullTrace ? 0 : results.pruned.resolution;
  return (
    <>
      <Toolbar>
        <small role="status">
          {found
            ? formatMatches(found, resolution > 0)
            : `Drag to choose a range.${resolution > 0 ? ` Spans within ${paint.formatAmount(resolution)} may be merged.` : ""}`}
        </small>
      </Toolbar>
      <SpanCanvas
        label="Timeline"
        tracks={tracks}
        total={end}
        rowHeights={ROW_HEIGHTS}
        gutter={gutter}
        above={
          usage && ((times, width) => <UsageStrips usage={usage} times={times} width={width} />)
        }
        paint={paint}
        zoom={zoom}
        selected={selected}
        outlined={outlined}
        onSelect={choose}
        brush={{
          stretch: parseStretch(range),
          onChange: (stretch) => chooseRange(source, stretch),
        }}
      />
    </>
  );
}

/** Indexing a million spans takes a task of its own, after the rest of the page. */
export function TimelinePanel(props: ResultsProps): ReactNode {
  const isReady =
    useDeferredValue<FullTrace | null | undefined>(props.source.fullTrace, null) ===
    props.source.fullTrace;
  return (isReady || !props.source.fullTrace) && <Timeline {...props} />;
}
