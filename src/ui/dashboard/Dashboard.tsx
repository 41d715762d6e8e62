import { lazy, useDeferredValue, type ReactNode } from "react";
import type { Question } from "../../engine/events";
import { Pool } from "../../engine/pool";
import { spawnWebThread } from "../../engine/web-thread";
import type { Results } from "../../report/schema";
import { STUDIES } from "../../studies/table";
import { HostContext, type ReportHost } from "../panels/host";
import { WORKER_URL } from "../state/coordinator";
import { openSample, present, rerun } from "../state/open";
import { usePage } from "../state/page";
import { ReportView } from "./ReportView";
import { SettingsBar } from "./SettingsBar";
import { StudyPanel } from "./StudyPanel";
import { useStudy } from "./useStudy";

const CompareView = lazy(() => import("./CompareView"));

const HOST: ReportHost = {
  rerun,
  startWorker: (study) => new Pool(1, study, () => spawnWebThread(WORKER_URL)),
  openSample: (study) => openSample(study, STUDIES[study].samples[0]),
};

function Ask({ results, question }: { results: Results; question: Question }): ReactNode {
  const { QuestionPanel } = useStudy(results.study).panels;
  return (
    <>
      {QuestionPanel ? (
        <QuestionPanel question={question} rerun={rerun} present={present} />
      ) : (
        <p>{question.message}</p>
      )}
      <StudyPanel results={results} live={false} files={null} />
    </>
  );
}

function Outcome(): ReactNode {
  // Deferred, so that React draws a new Report in slices and the page stays responsive.
  const { phase, request, run, shown } = useDeferredValue(usePage());
  if (phase === "running" && request !== shown?.request)
    return run && <ReportView results={run.results} live files={null} />;
  if (!shown) return null;
  if (shown.reports.length > 1) return <CompareView reports={shown.reports} />;
  const files = shown.request?.files ?? null;
  return <ReportView results={shown.reports[0]} live={false} files={files} {...shown.extras} />;
}

/** All that is on the page once there is a file or a Report. */
export default function Dashboard(): ReactNode {
  const request = usePage((state) => state.request);
  const asking = usePage(({ run }) => (run?.question ? run : null));
  return (
    <HostContext value={HOST}>
      {request && <SettingsBar request={request} />}
      {asking?.question ? <Ask results={asking.results} question={asking.question} /> : <Outcome />}
    </HostContext>
  );
}
