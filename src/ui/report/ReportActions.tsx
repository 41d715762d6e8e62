import { useState, type ReactNode } from "react";
import { download } from "../../widgets/download";
import type { Finished } from "../session/state";
import { ShareDialog } from "./ShareDialog";
import { useStudy } from "./useStudy";

export default function ReportActions({ finished }: { finished: Finished }): ReactNode {
  const [sharing, setSharing] = useState(false);
  const { report } = finished;
  const { study } = useStudy(report.study);
  const save = (): void =>
    download(
      `whyslow-${report.study}-${report.created.slice(0, 10)}.json`,
      JSON.stringify(report),
      "application/json",
    );
  return (
    <>
      <button type="button" onClick={save}>
        Save Report
      </button>
      <button type="button" data-primary onClick={() => setSharing(true)}>
        Share
      </button>
      {sharing && (
        <ShareDialog finished={finished} study={study} onClose={() => setSharing(false)} />
      )}
    </>
  );
}
