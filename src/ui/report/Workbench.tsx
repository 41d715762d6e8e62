import { useDeferredValue, type ReactNode } from "react";
import type { Question } from "../../engine/run";
import { useStore } from "../../widgets/store";
import { present, rerun } from "../session/actions";
import { session } from "../session/state";
import { JobBar } from "./JobBar";
import { ReportView } from "./ReportView";
import { StudyPanel } from "./StudyPanel";
import { useStudy } from "./useStudy";

function Ask({ study, question }: { study: string; question: Question }): ReactNode {
  const { QuestionPanel } = useStudy(study);
  return QuestionPanel ? (
    <QuestionPanel question={question} rerun={rerun} present={present} />
  ) : (
    <p>{question.message}</p>
  );
}

function CountsSoFar(): ReactNode {
  const draft = useStore(session, (state) => state.draft);
  return draft && <StudyPanel report={draft} files={null} />;
}

function Results(): ReactNode {
  const live = useStore(
    session,
    (state) => state.phase === "running" && state.job !== state.finished?.job,
  );
  // Deferred, so that React draws a new draft in slices and the page stays responsive.
  const draft = useDeferredValue(useStore(session, (state) => state.draft));
  const finished = useStore(session, (state) => state.finished);
  const report = live ? draft : finished?.report;
  return (
    report && (
      <ReportView
        report={report}
        live={live}
        fullTrace={live ? undefined : finished?.fullTrace}
        files={(!live && finished?.job?.files) || null}
      />
    )
  );
}

/** All that is on the page once there is a file or a Report. */
export default function Workbench(): ReactNode {
  const job = useStore(session, (state) => state.job);
  const question = useStore(session, (state) => state.question);
  return (
    <>
      {job && <JobBar job={job} />}
      {job && question ? (
        <>
          <Ask study={job.study} question={question} />
          <CountsSoFar />
        </>
      ) : (
        <Results />
      )}
    </>
  );
}
