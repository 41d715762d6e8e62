import type { FinishedRun } from "../engine/events";
import { execute, type RunRequest } from "../session/execute";
import { nodePlatform } from "./platform";
import { followInTerminal } from "./progress";

export async function runInTerminal(request: RunRequest): Promise<FinishedRun> {
  const platform = nodePlatform("workers" in request.settings);
  const finished = await execute(request, platform, followInTerminal());
  if (!finished) throw new Error("The run ended with neither a Report nor a question.");
  return finished;
}
