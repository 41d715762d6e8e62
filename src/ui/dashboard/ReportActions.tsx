import { useState, type ReactNode } from "react";
import type { Shown } from "../state/page";
import { saveJson } from "./exports";
import { ShareDialog } from "./ShareDialog";

export default function ReportActions({ shown }: { shown: Shown }): ReactNode {
  const { reports } = shown;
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
      {sharing && <ShareDialog shown={shown} onClose={() => setSharing(false)} />}
    </>
  );
}
