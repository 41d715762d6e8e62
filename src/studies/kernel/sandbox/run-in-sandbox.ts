import type { Progress } from "../../../engine/progress";
import type { Run } from "../../../engine/run";
import { webMachine } from "../../../engine/web-machine";
import type { Report } from "../../../report/schema";
import { conduct } from "../../conduct";
import { formatSetting } from "../../params";
import { openSavedReport } from "../../share";
import { measure } from "../measure";
import type { Script } from "../module";
import type { Params } from "../params";
import type { Tasks } from "../tasks";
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
