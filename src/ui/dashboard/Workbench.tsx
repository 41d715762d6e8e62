import { lazy, useDeferredValue, type ReactNode } from "react";
import { Pool } from "../../engine/pool";
import type { Question } from "../../engine/run";
import { spawnWebThread } from "../../engine/web-thread";
import { STUDIES } from "../../studies/table";
import { useStore } from "../kit/store";
import { HostContext, type ReportHost } from "../panels/host";
import { WORKER_URL } from "../state/coordinator";
import { openSample, present, rerun } from "../state/open";
import { session } from "../state/page";
import { JobBar } from "./JobBar";
import { ReportView } from "./ReportView";
import { StudyPanel } from "./StudyPanel";
import { useStudy } from "./useStudy";

const CompareView = lazy(() => import("./CompareView"));

const HOST: ReportHost = {
  rerun,
  startWorker: (study) => new Pool(1, study, () => spawnWebThread(WORKER_URL)),
  openSample: (study) => openSample(study, STUDIES[study].samples[0]),
};

function Ask({ study, question }: { study: string; question: Question }): ReactNode {
  const { QuestionPanel } = useStudy(study);
  const draft = useStore(session, (state) => state.draft);
  return (
    <>
      {QuestionPanel ? (
        <QuestionPanel question={question} rerun={rerun} present={present} />
      ) : (
        <p>{question.message}</p>
      )}
      {draft && <StudyPanel report={draft} files={null} />}
    </>
  );
}

function Results(): ReactNode {
  // Deferred, so that React draws a new Report in slices and the page stays responsive.
  const state = useDeferredValue(useStore(session, (whole) => whole));
  const { phase, job, draft, finished } = state;
  if (phase === "running" && job !== finished?.job)
    return draft && <ReportView report={draft} live files={null} />;
  if (!finished) return null;
  if (finished.reports.length > 1) return <CompareView reports={finished.reports} />;
  return (
    <ReportView
      report={finished.reports[0]}
      live={false}
      files={finished.job?.files ?? null}
      {...finished.extras}
    />
  );
}

/** All that is on the page once there is a file or a Report. */
export default function Workbench(): ReactNode {
  const job = useStore(session, (state) => state.job);
  const question = useStore(session, (state) => state.question);
  return (
    <HostContext value={HOST}>
      {job && <JobBar job={job} />}
      {job && question ? <Ask study={job.study} question={question} /> : <Results />}
    </HostContext>
  );
}
