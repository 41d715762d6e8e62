import { lazy, useSyncExternalStore, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { Pool } from "../../engine/pool";
import { spawnWebThread } from "../../engine/web-thread";
import { HostContext, type ReportHost } from "../panels/host";
import { WORKER_URL } from "../state/coordinator";
import { openSample, rerun } from "../state/open";
import { usePage } from "../state/page";
import { Question } from "./Question";
import { ResultsView } from "./ResultsView";

const CompareView = lazy(() => import("./CompareView"));

const HOST: ReportHost = {
  rerun,
  startWorker: (study) => new Pool(1, study, () => spawnWebThread(WORKER_URL)),
  openSample,
};

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

function Outcome(): ReactNode {
  // Nobody would see a run being drawn in a hidden tab, so it keeps the cores to itself.
  const isHidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  const { results, question, shown } = usePage(
    useShallow(({ run, shown }) => ({ results: run?.results, question: run?.question, shown })),
  );
  if (results && question) return <Question results={results} question={question} />;
  if (results) return isHidden ? null : <ResultsView results={results} live files={null} />;
  if (!shown) return null;
  if (shown.reports.length > 1) return <CompareView reports={shown.reports} />;
  const files = shown.request?.files ?? null;
  return <ResultsView results={shown.reports[0]} live={false} files={files} {...shown.extras} />;
}

/** All that is on the page once there is a file or a Report. */
export default function Dashboard(): ReactNode {
  return (
    <HostContext value={HOST}>
      <Outcome />
    </HostContext>
  );
}
