import { lazy, Suspense, useState, type ReactNode } from "react";
import { usePage, type Shown } from "../state/page";

const CompareDialog = lazy(() => import("./CompareDialog"));
const ShareDialog = lazy(async () => ({ default: (await import("./ShareDialog")).ShareDialog }));

async function save({ reports: [report] }: Shown): Promise<void> {
  (await import("./exports")).saveJson(report);
}

/** They keep their places while there is no Report, so that nothing moves when a run ends. */
export function ReportActions(): ReactNode {
  const shown = usePage(({ phase, run, shown }) => (run || phase === "running" ? null : shown));
  const [open, setOpen] = useState<{ dialog: "compare" | "share"; of: Shown | null }>();
  const dialog = open?.of === shown ? open.dialog : undefined;
  const close = (): void => setOpen(undefined);
  return (
    <>
      <button
        type="button"
        disabled={!shown}
        onClick={() => setOpen({ dialog: "compare", of: shown })}
      >
        Compare
      </button>
      <button
        type="button"
        disabled={shown?.reports.length !== 1}
        onClick={() => shown && save(shown)}
      >
        Save Report
      </button>
      <button
        type="button"
        data-primary
        disabled={!shown}
        onClick={() => setOpen({ dialog: "share", of: shown })}
      >
        Share
      </button>
      <Suspense>
        {shown && dialog === "compare" && <CompareDialog reports={shown.reports} onClose={close} />}
        {shown && dialog === "share" && <ShareDialog shown={shown} onClose={close} />}
      </Suspense>
    </>
  );
}
