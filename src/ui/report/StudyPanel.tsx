import { useCallback, type ReactNode } from "react";
import { Pool } from "../../engine/pool";
import { spawnWebThread } from "../../engine/web-thread";
import type { PanelProps } from "../../widgets/panel";
import { rerun } from "../session/actions";
import { WORKER_URL } from "../session/coordinator";
import { useStudy } from "./useStudy";

/** A study's own part of the page, once it has something to show. */
export function StudyPanel({ report, files }: Pick<PanelProps, "report" | "files">): ReactNode {
  const { Panel } = useStudy(report.study);
  const startWorker = useCallback(
    <Tasks,>(): Pool<Tasks> => new Pool(1, report.study, () => spawnWebThread(WORKER_URL)),
    [report.study],
  );
  const hasAnswer = Object.keys(report.answer).length > 0;
  return (
    hasAnswer && <Panel report={report} files={files} rerun={rerun} startWorker={startWorker} />
  );
}
