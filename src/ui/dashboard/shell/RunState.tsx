import type { ReactNode } from "react";
import { describeProgress } from "../../../engine/progress";
import { formatFacts, plural, roundToDigits, formatSeconds } from "../../../report/format";
import type { Report } from "../../../report/schema";
import { cancel } from "../../state/open";
import { usePage, type Shown } from "../../state/page";
import { startOver } from "../../state/results";
import { formatMoment } from "./moment";
import styles from "./top-bar.module.css";

/** Nothing for a recording that was only read: those cores would not be its program's. */
function coresOf({ machine, params, variants }: Report): string | false {
  if (variants.every(({ backend }) => backend === "external")) return false;
  const workers = "workers" in params ? params.workers : undefined;
  return typeof workers === "number" ? plural(workers, "worker") : plural(machine.cores, "core");
}

function describeEnd({ reports: [report, ...others], seconds }: Shown): string {
  if (others.length > 0) return "";
  if (seconds === undefined) return formatFacts(formatMoment(report.created), coresOf(report));
  const took = seconds < 100 ? `${roundToDigits(seconds, 2)} s` : formatSeconds(seconds);
  const cores = coresOf(report);
  return cores ? `Done in ${took} · ${cores}` : `Read in ${took}`;
}

function Running(): ReactNode {
  const progress = usePage((state) => state.run?.progress);
  // The page cannot end a command that it only watches.
  const isWatched = usePage(({ run, request }) => run !== null && request === null);
  return (
    <div className={styles.run}>
      <button type="button" onClick={isWatched ? startOver : cancel}>
        {isWatched ? "Stop watching" : "Cancel"}
      </button>
      <span>{progress ? describeProgress(progress) : "Opening…"}</span>
      <progress
        className={styles.progress}
        aria-label="Progress of this stage"
        value={progress ? (progress.fraction ?? undefined) : 0}
      />
    </div>
  );
}

export function RunState(): ReactNode {
  const isRunning = usePage((state) => state.phase === "running");
  const isAsking = usePage((state) => state.run?.question !== undefined);
  const shown = usePage((state) => state.shown);
  if (isRunning) return <Running />;
  return (
    <div className={styles.run}>
      <span>{isAsking ? "Waiting for your answer" : shown && describeEnd(shown)}</span>
    </div>
  );
}
