import { useMemo, type ReactNode } from "react";
import { formatPercent, formatSeconds } from "../../report/format";
import type { Report } from "../../report/schema";
import { busyTime, endTime } from "../../report/timeline";
import { Card } from "../../widgets/Card";
import { sceneOf } from "./scene";
import { SpanCanvas } from "./SpanCanvas";
import { toTrack } from "./track";
import { usePaint } from "./usePaint";

const SETTINGS = { zoom: "timeline", selection: "span" };

export function TimelineCard({ report: { lanes, frames, pruned } }: { report: Report }): ReactNode {
  const paint = usePaint(frames);
  const scene = useMemo(() => {
    const end = endTime(lanes) || 1;
    const tracks = lanes.map((lane) =>
      toTrack(`${lane.name} · busy ${formatPercent(busyTime(lane) / end)}`, lane),
    );
    return sceneOf(tracks, lanes.length > 8 ? 7 : 15);
  }, [lanes]);
  return (
    <Card id="timeline" title="Timeline">
      <SpanCanvas label="Timeline" scene={scene} paint={paint} settings={SETTINGS} />
      {pruned.resolution > 0 && (
        <small>
          Neighbouring spans within {formatSeconds(pruned.resolution)} are merged; their totals are
          exact.
        </small>
      )}
    </Card>
  );
}
