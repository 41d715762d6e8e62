import { useState, type ReactNode } from "react";
import type { Finished } from "../state/page";
import { saveJson } from "./exports";
import { ShareDialog } from "./ShareDialog";

export default function ReportActions({
  finished: { reports },
}: {
  finished: Finished;
}): ReactNode {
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
