import { useState, type ReactNode } from "react";
import type { Report } from "../../report/schema";
import { saveJson } from "./exports";
import { ShareDialog } from "./ShareDialog";

export default function ReportActions({ reports }: { reports: Report[] }): ReactNode {
  const [sharing, setSharing] = useState(false);
  return (
    <>
      {reports.length === 1 && (
        <button type="button" onClick={() => saveJson(reports[0])}>
          Save Report
        </button>
      )}
      <button type="button" data-primary onClick={() => setSharing(true)}>
        Share
      </button>
      {sharing && <ShareDialog reports={reports} onClose={() => setSharing(false)} />}
    </>
  );
}
