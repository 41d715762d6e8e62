import { useEffect, useRef, type ReactNode } from "react";
import type { Report } from "../../report/schema";
import { labelled } from "../../session/comparison/sides";
import { compareWithFiles } from "../state/open";
import { keyOf, listRecents, reportOf, useRecents, type Recent } from "../state/recents";
import { showReports } from "../state/results";
import { useView } from "../state/view";
import styles from "./settings.module.css";
import { browse } from "./shell/DropZone";
import { RecentButton } from "./shell/Recents";
import recentStyles from "./shell/recents.module.css";

interface Props {
  reports: readonly Report[];
  onClose(): void;
}

/** Sets a recent Report of the same study, or another file, beside those on show. */
export default function CompareDialog({ reports, onClose }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => void listRecents(), []);
  const others = useRecents((state) => state.list).filter(
    ({ key, study }) => study === reports[0].study && reports.every((each) => keyOf(each) !== key),
  );

  const withLabels = (): Report[] => labelled(reports, useView.getState());

  function withRecent(recent: Recent): void {
    dialog.current?.close();
    // The oldest is the baseline.
    showReports(async () =>
      [...withLabels(), await reportOf(recent)].toSorted((a, b) =>
        a.created.localeCompare(b.created),
      ),
    );
  }

  function withFile(): void {
    dialog.current?.close();
    browse((files) => compareWithFiles(withLabels(), files));
  }

  return (
    <dialog
      ref={dialog}
      className={styles.dialog}
      aria-labelledby="compare-title"
      onClose={onClose}
    >
      <div className={styles.head}>
        <h2 id="compare-title">Compare with</h2>
        <span>
          {others.length > 0
            ? "a recent Report"
            : "This browser has no other Report of this study."}
        </span>
      </div>
      {others.length > 0 && (
        <ul className={recentStyles.list}>
          {others.map((recent) => (
            <li key={recent.key}>
              <RecentButton recent={recent} onClick={() => withRecent(recent)} />
            </li>
          ))}
        </ul>
      )}
      <form method="dialog" className={styles.foot}>
        <button type="submit">Close</button>
        <button type="button" data-primary onClick={withFile}>
          Another file…
        </button>
      </form>
    </dialog>
  );
}
