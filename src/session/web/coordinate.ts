/** Runs a study in the coordinating worker, and streams its events to the page. */
import { transfer } from "comlink";
import type { RunEvent } from "../../engine/events";
import { throttle } from "../../engine/progress";
import { webMachine } from "../../engine/web-machine";
import { spawnWebThread } from "../../engine/web-thread";
import { execute, type RunRequest } from "../execute";

/** Resolves once the event is on the screen. */
export type Show = (event: RunEvent) => Promise<void>;

const PROGRESS_MS = 150;

/** A full trace can take hundreds of megabytes, so it is handed over and not copied. */
function buffersOf(event: RunEvent): Transferable[] {
  const lanes = (event.type === "done" && event.finished.fullTrace?.lanes) || [];
  const columns: unknown[] = lanes.flatMap((lane) => Object.values(lane));
  return [
    ...new Set(columns.filter((column) => ArrayBuffer.isView(column)).map(({ buffer }) => buffer)),
  ];
}

export async function coordinate(
  request: RunRequest,
  workerUrl: string,
  show: Show,
): Promise<void> {
  const isProgressDue = throttle(PROGRESS_MS);
  let shown = Promise.resolve();
  let stage = "";

  function onEvent(event: RunEvent): void {
    if (event.type === "progress") {
      if (!isProgressDue() && event.progress.stage === stage) return;
      stage = event.progress.stage;
    }
    shown = show(transfer(event, buffersOf(event)));
  }

  const platform = { machine: webMachine(), spawn: () => spawnWebThread(workerUrl) };
  await execute(request, platform, { onEvent, drawn: () => shown });
  // Events travel on a port of their own, so the last could otherwise arrive after this returns.
  await shown;
}
