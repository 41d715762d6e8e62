/** Follows the run that `whyslow record --open` streams. The page only listens. */
import { reduceRun, type RunEvent } from "../../engine/events";
import { InputError } from "../../report/input-error";
import type { Report } from "../../report/schema";
import { streamPath } from "../../session/live-address";
import type { Action } from "./action";
import { EMPTY, usePage } from "./page";
import { replaceView } from "./view";

const LOST =
  "This run cannot be watched: its command has ended or cannot be reached, or the address is not the one that it printed.";

export function followLive(action: Action, secret: string): Promise<Report> {
  action.takeOver();
  replaceView({});
  usePage.setState({ ...EMPTY, phase: "running" });
  const stream = new EventSource(streamPath(secret));
  action.signal.addEventListener("abort", () => stream.close());
  return new Promise((resolve, reject) => {
    stream.onerror = () => reject(new InputError(LOST));
    stream.onmessage = ({ data }) => {
      const event: RunEvent = JSON.parse(data);
      if (event.type === "done") resolve(event.finished.report);
      else usePage.setState(({ run }) => ({ run: reduceRun(run, event) }));
    };
  });
}
