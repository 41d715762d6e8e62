import { proxy, wrap, type Remote } from "comlink";
import type { RunEvent } from "../../engine/events";
import { spawnWebThread } from "../../engine/web-thread";
import type { RunRequest } from "../../session/execute";
import type { Show } from "../../session/web/coordinate";
import type { WebWorker } from "../../session/web/web-worker";
import { chartsDrawn } from "../kit/chart-queue";
import workerPath from "../../session/web/web-worker?worker&url";

export const WORKER_URL = new URL(workerPath, location.href).href;

/** A hidden tab gets no animation frames, and has nothing to draw. */
function afterPaint(): Promise<void> {
  if (document.hidden) return Promise.resolve();
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve, 4));
    setTimeout(resolve, 100);
  });
}

/** Charts are drawn after the frame that gives them their room, and need another to be painted. */
async function afterDrawing(): Promise<void> {
  await afterPaint();
  for (let charts = chartsDrawn(); charts; charts = chartsDrawn()) await charts.then(afterPaint);
}

/** A worker that does one drop's work. Closing it stops that work at once, wherever it is. */
export class Coordinator {
  private readonly thread = spawnWebThread(WORKER_URL);
  private readonly remote = wrap<WebWorker>(this.thread.endpoint);
  private readonly crash = new Promise<never>((_, reject) =>
    this.thread.onCrash((reason) =>
      reject(new Error(`The coordinating worker crashed: ${reason}`)),
    ),
  );

  call<T>(ask: (worker: Remote<WebWorker>) => Promise<T>): Promise<T> {
    return Promise.race([ask(this.remote), this.crash]);
  }

  run(request: RunRequest, onEvent: (event: RunEvent) => void): Promise<void> {
    const show: Show = (event) => {
      onEvent(event);
      return afterDrawing();
    };
    return this.call((worker) => worker.coordinate(request, WORKER_URL, proxy(show)));
  }

  close(): void {
    this.thread.terminate();
  }
}
