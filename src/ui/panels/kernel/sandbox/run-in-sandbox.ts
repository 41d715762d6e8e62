import type { RunEvent } from "../../../../engine/events";
import type { Progress } from "../../../../engine/progress";
import { webMachine } from "../../../../engine/web-machine";
import type { Report } from "../../../../report/schema";
import { openSavedReport } from "../../../../session/open-report";
import { runToReport } from "../../../../session/run-study";
import { measure } from "../../../../studies/kernel/measure";
import { study, type Parts } from "../../../../studies/kernel/study";
import { Sandbox } from "./sandbox";

/** An abort ends the workers. What it returns then may never settle. */
export async function runInSandbox(
  { script, params }: Parts["question"],
  progress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<Report> {
  const sandbox = await Sandbox.open();
  signal.addEventListener("abort", () => sandbox.close());
  try {
    signal.throwIfAborted();
    const platform = { machine: webMachine(), spawn: () => sandbox.spawn() };
    const onEvent = (event: RunEvent): void => {
      if (event.type === "progress") progress(event.progress);
    };
    const finished = await runToReport(study, { params, platform, listener: { onEvent } }, (run) =>
      measure(run, script, params),
    );
    // Its spans and counts came from a thread that the module could tamper with.
    return await openSavedReport(JSON.stringify(finished?.report), script.name);
  } finally {
    sandbox.close();
  }
}
