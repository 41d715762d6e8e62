/** The entry of a Report saved as one HTML file: the same views, with no workers and no network. */
import { Suspense } from "react";
import { createRoot } from "react-dom/client";
import "./theme.css";
import { REPORT_ELEMENT } from "../report/html";
import { errorMessage } from "../report/input-error";
import { openSavedReport } from "../session/open-report";
import { ReportView } from "./dashboard/ReportView";
import styles from "./dashboard/shell/shell.module.css";

const root = createRoot(document.getElementById("root") as HTMLElement);

openSavedReport(document.getElementById(REPORT_ELEMENT)?.textContent ?? "", "This file").then(
  (report) =>
    root.render(
      <main className={styles.main} data-state="done">
        <Suspense>
          <ReportView results={report} live={false} files={null} />
        </Suspense>
      </main>,
    ),
  (error: unknown) =>
    root.render(
      <main className={styles.main} data-state="error">
        <p role="alert">{errorMessage(error)}</p>
      </main>,
    ),
);
