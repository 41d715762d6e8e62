import type { ReactNode } from "react";
import type { Finding, FullTrace, Results } from "../../../report/schema";
import { FlameCard } from "./FlameCard";
import { TimelineCard } from "./TimelineCard";

interface Props {
  results: Results;
  fullTrace?: FullTrace;
  chosen?: Finding;
}

export function TraceCards({ results, fullTrace, chosen }: Props): ReactNode {
  return (
    <>
      {results.tree.frame.length > 0 && (
        <FlameCard results={results} fullTrace={fullTrace} lit={chosen?.view === "flame"} />
      )}
      {results.lanes.length > 0 && (
        <TimelineCard results={results} fullTrace={fullTrace} lit={chosen?.view === "timeline"} />
      )}
    </>
  );
}
