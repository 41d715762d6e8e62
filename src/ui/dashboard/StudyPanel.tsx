import { use, useCallback, type ReactNode } from "react";
import { HostContext } from "../panels/host";
import type { PanelProps } from "../panels/props";
import { useStudy } from "./useStudy";

/** A study's own part of the page, once it has something to show. */
export function StudyPanel(props: Omit<PanelProps, "answer" | "rerun" | "startWorker">): ReactNode {
  const { study, answer } = props.results;
  const { Panel } = useStudy(study).panels;
  const host = use(HostContext);
  const startWorker = useCallback(() => host.startWorker(study), [host, study]);
  return (
    answer && <Panel {...props} answer={answer} rerun={host.rerun} startWorker={startWorker} />
  );
}
