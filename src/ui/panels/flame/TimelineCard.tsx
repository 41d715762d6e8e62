import { useMemo, type ReactNode } from "react";
import { busyTime, endTime } from "../../../analysis/timeline";
import { formatPercent } from "../../../report/format";
import type { FullTrace, Results } from "../../../report/schema";
import { Card } from "../../kit/Card";
import { sceneOf } from "./scene";
import { SpanCanvas } from "./SpanCanvas";
import { toTrack } from "./track";
import { usePaint } from "./usePaint";

const SETTINGS = { zoom: "timeline", selection: "span" };

interface Props {
  results: Results;
  fullTrace?: FullTrace;
  lit: boolean;
}

export function TimelineCard({ results, fullTrace, lit }: Props): ReactNode {
  const { lanes, frames }: FullTrace = fullTrace ?? results;
  const resolution = fullTrace ? 0 : results.pruned.resolution;
  const paint = usePaint(frames, results.unit);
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
