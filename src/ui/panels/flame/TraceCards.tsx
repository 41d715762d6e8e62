import type { ReactNode } from "react";
import type { Finding, FullTrace, Report } from "../../../report/schema";
import { FlameCard } from "./FlameCard";
import { TimelineCard } from "./TimelineCard";

interface Props {
  report: Report;
  fullTrace?: FullTrace;
  chosen?: Finding;
}

export function TraceCards({ report, fullTrace, chosen }: Props): ReactNode {
  return (
    <>
      {report.tree.frame.length > 0 && (
        <FlameCard report={report} fullTrace={fullTrace} lit={chosen?.view === "flame"} />
      )}
      {report.lanes.length > 0 && (
        <TimelineCard report={report} fullTrace={fullTrace} lit={chosen?.view === "timeline"} />
      )}
    </>
  );
}
