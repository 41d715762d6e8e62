import { lazy, Suspense, type ReactNode } from "react";
import { describeProgress } from "../../../engine/progress";
import { cancel } from "../../state/open";
import { usePage } from "../../state/page";
import { startOver } from "../../state/results";
import { browse } from "./DropZone";
import styles from "./shell.module.css";

const ReportActions = lazy(() => import("../ReportActions"));

function Running(): ReactNode {
  const progress = usePage((state) => state.run?.progress);
  return (
    <>
      <span className={styles.stage}>{progress ? describeProgress(progress) : "Opening…"}</span>
      <button type="button" onClick={cancel}>
        Cancel
      </button>
      <progress
        className={styles.progress}
        aria-label="Progress of this stage"
        value={progress?.fraction ?? 0}
      />
    </>
  );
}

export function Header({ showOpen }: { showOpen: boolean }): ReactNode {
  const phase = usePage((state) => state.phase);
  const shown = usePage((state) => (state.run ? null : state.shown));
  return (
    <header className={styles.header}>
      <button type="button" className={styles.brand} onClick={startOver} title="Start over">
        <img src="icon.svg" alt="" width={20} height={20} />
        whyslow
      </button>
      {phase === "running" && <Running />}
      {showOpen && (
        <button type="button" onClick={browse}>
          Open…
        </button>
      )}
      {phase !== "running" && shown && (
        <Suspense>
          <ReportActions shown={shown} />
        </Suspense>
      )}
    </header>
  );
}
