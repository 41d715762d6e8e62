import { use, useCallback, type ReactNode } from "react";
import type { Pool } from "../../engine/pool";
import { HostContext } from "../panels/host";
import type { PanelProps } from "../panels/props";
import { useStudy } from "./useStudy";

/** A study's own part of the page, once it has something to show. */
export function StudyPanel(
  props: Pick<PanelProps, "report" | "files" | "detail" | "live">,
): ReactNode {
  const { report } = props;
  const { Panel } = useStudy(report.study);
  const host = use(HostContext);
  const startWorker = useCallback(
    <Tasks,>(): Pool<Tasks> => host.startWorker(report.study),
    [host, report.study],
  );
  const hasAnswer = Object.keys(report.answer).length > 0;
  return hasAnswer && <Panel {...props} rerun={host.rerun} startWorker={startWorker} />;
}
