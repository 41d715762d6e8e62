/** The entry of a Report or a comparison saved as one HTML file: the same views, with no workers and no network. */
import { Suspense, type ReactNode } from "react";
import { createRoot } from "react-dom/client";
import "./theme.css";
import { REPORT_ELEMENT } from "../report/html";
import { errorMessage } from "../report/input-error";
import { openSavedReport } from "../session/open-report";
import { parseView } from "../session/view/view";
import CompareView from "./dashboard/CompareView";
import { ResultsView } from "./dashboard/ResultsView";
import styles from "./dashboard/shell/shell.module.css";
import { replaceView } from "./state/view";

const element = document.getElementById("root") as HTMLElement;

function render(state: "done" | "error", content: ReactNode): void {
  createRoot(element).render(
    <div className={styles.dropZone}>
      <main className={styles.main} data-state={state}>
        <Suspense>{content}</Suspense>
      </main>
    </div>,
  );
}

try {
  const reports = await Promise.all(
    Array.from(document.querySelectorAll(`script[id^="${REPORT_ELEMENT}"]`), ({ textContent }) =>
      openSavedReport(textContent, "This file"),
    ),
  );
  replaceView(parseView(decodeURIComponent(element.dataset.view ?? "")));
  // A canvas does not redraw itself when its typeface arrives.
  await document.fonts.load('1em "Inter Variable"');
  render(
    "done",
    reports.length > 1 ? (
      <CompareView reports={reports} />
    ) : (
      <ResultsView results={reports[0]} live={false} files={null} />
    ),
  );
} catch (error) {
  render("error", <p role="alert">{errorMessage(error)}</p>);
}
