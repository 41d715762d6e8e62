import type { Progress } from "../../../../engine/progress";
import type { Run } from "../../../../engine/run";
import { webMachine } from "../../../../engine/web-machine";
import type { Report } from "../../../../report/schema";
import { openSavedReport } from "../../../../session/links/share";
import { conduct } from "../../../../session/run-study";
import { formatSetting } from "../../../../session/settings";
import { measure } from "../../../../studies/kernel/measure";
import type { Script } from "../../../../studies/kernel/module";
import type { Params } from "../../../../studies/kernel/params";
import type { Tasks } from "../../../../studies/kernel/tasks";
import { Sandbox } from "./sandbox";

export interface Job {
  script: Script;
  params: Params;
}

/** An abort ends the workers. What it returns then may never settle. */
export async function runInSandbox(
  { script, params }: Job,
  progress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<Report> {
  const sandbox = await Sandbox.open();
  signal.addEventListener("abort", () => sandbox.close());
  try {
    signal.throwIfAborted();
    const settings = Object.fromEntries(
      Object.entries(params).map(([name, value]) => [name, formatSetting(value)]),
    );
    const report = await conduct(
      (run) => measure(run as Run<Tasks>, script, params),
      { study: "kernel", files: [], settings },
      { machine: webMachine(), spawn: () => sandbox.spawn() },
      { progress },
    );
    // Its spans and counts came from a thread that the module could tamper with.
    return await openSavedReport(JSON.stringify(report), script.name);
  } finally {
    sandbox.close();
  }
}
