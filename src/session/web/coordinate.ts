import { transfer, type Remote } from "comlink";
import { throttle, type Progress } from "../../engine/progress";
import type { Question } from "../../engine/run";
import { webMachine } from "../../engine/web-machine";
import { spawnWebThread } from "../../engine/web-thread";
import type { FullTrace, Report } from "../../report/schema";
import { execute, type Request, type Watcher } from "../execute";

export interface Update {
  progress?: Progress;
  draft?: Report;
  question?: Question;
  fullTrace?: FullTrace;
  detail?: object;
}

/** The page, as its coordinator sees it. */
export interface Page {
  /** Resolves once the update is on the screen. */
  show(update: Update): Promise<void>;
}

const PROGRESS_MS = 150;
const DRAFT_MS = 500;

function buffersOf({ lanes }: FullTrace): Transferable[] {
  const columns: unknown[] = lanes.flatMap((lane) => Object.values(lane));
  return [
    ...new Set(columns.filter((column) => ArrayBuffer.isView(column)).map(({ buffer }) => buffer)),
  ];
}

export async function coordinate(
  request: Request,
  workerUrl: string,
  page: Remote<Page>,
): Promise<Report> {
  let shown: Promise<void> = Promise.resolve();
  const show = (update: Update): void => void (shown = page.show(update));
  const progressIsDue = throttle(PROGRESS_MS);
  const draftIsDue = throttle(DRAFT_MS);
  let stage = "";

  const watcher: Watcher = {
    progress(progress) {
      if (progressIsDue() || progress.stage !== stage) show({ progress });
      stage = progress.stage;
    },
    draft(build, milestone) {
      if (draftIsDue() || milestone) show({ draft: build() });
    },
    question: (question) => show({ question }),
    fullTrace: (fullTrace) => show(transfer({ fullTrace }, buffersOf(fullTrace))),
    detail: (detail) => show({ detail }),
    settled: () => shown,
  };
  const platform = { machine: webMachine(), spawn: () => spawnWebThread(workerUrl) };
  const report = await execute(request, platform, watcher);
  // Updates travel on a port of their own, and must not arrive after the Report.
  await shown;
  return report;
}
