import type { ReactNode } from "react";
import { STUDY_IDS } from "../../../studies/table";
import { hasResults, usePage, type PageState } from "../../state/page";
import { startOver } from "../../state/results";
import { editSettings, type Subject } from "../../state/settings-dialog";
import { ReportActions } from "../ReportActions";
import { browse } from "./DropZone";
import { OpenFiles, StudyChoice } from "./OpenFiles";
import { RunState } from "./RunState";
import styles from "./top-bar.module.css";

/** Null where there is no one study to set: in a comparison, or while a drop is being identified. */
function subjectOf({ phase, run, request, shown, awaited }: PageState): Subject | null {
  if (phase === "running" && !run) return null;
  if (awaited) return { plan: awaited, wantsFiles: true };
  if (request) return { request };
  if (shown) return shown.reports.length === 1 ? { report: shown.reports[0] } : null;
  return { plan: { study: STUDY_IDS[0], settings: {} } };
}

export function TopBar(): ReactNode {
  const hasWork = usePage(hasResults);
  const canSet = usePage((state) => subjectOf(state) !== null);
  return (
    <header className={styles.bar}>
      <button type="button" className={styles.brand} onClick={startOver} title="Start over">
        <img src="icon.svg" alt="" width={20} height={20} />
        <span>whyslow</span>
      </button>
      <div className={styles.state}>
        <OpenFiles />
        <StudyChoice />
        <RunState />
      </div>
      <div className={styles.actions}>
        {hasWork && (
          <button type="button" onClick={() => browse()}>
            Open
          </button>
        )}
        <button
          type="button"
          disabled={!canSet}
          onClick={() => editSettings(subjectOf(usePage.getState()))}
        >
          Settings
        </button>
        {hasWork && <ReportActions />}
      </div>
    </header>
  );
}
