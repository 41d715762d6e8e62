import { useMemo, type ReactNode } from "react";
import { busyTime, endTime } from "../../../analysis/timeline";
import { formatPercent } from "../../../report/format";
import type { FullTrace, Report } from "../../../report/schema";
import { Card } from "../../kit/Card";
import { sceneOf } from "./scene";
import { SpanCanvas } from "./SpanCanvas";
import { toTrack } from "./track";
import { usePaint } from "./usePaint";

const SETTINGS = { zoom: "timeline", selection: "span" };

interface Props {
  report: Report;
  fullTrace?: FullTrace;
  lit: boolean;
}

export function TimelineCard({ report, fullTrace, lit }: Props): ReactNode {
  const { lanes, frames }: FullTrace = fullTrace ?? report;
  const resolution = fullTrace ? 0 : report.pruned.resolution;
  const paint = usePaint(frames, report.unit);
  const scene = useMemo(() => {
    const end = endTime(lanes) || 1;
    const tracks = lanes.map((lane) =>
      toTrack(`${lane.name} · busy ${formatPercent(busyTime(lane) / end)}`, lane),
    );
    return sceneOf(tracks, lanes.length > 8 ? 7 : 15);
  }, [lanes]);
  return (
    <Card id="timeline" title="Timeline" lit={lit}>
      <SpanCanvas label="Timeline" scene={scene} paint={paint} settings={SETTINGS} />
      {resolution > 0 && (
        <small>
          Neighbouring spans within {paint.formatAmount(resolution)} are merged; their totals are
          exact.
        </small>
      )}
    </Card>
  );
}
