import type { Platform } from "../engine/run";
import type { Report } from "../report/schema";
import { loadPart } from "../studies/table";
import { conduct, type Request, type RunStudy, type Watcher } from "./run-study";

export type { Request, Watcher };

/** Kept apart from `conduct`, so that a panel can run its own study without bundling all the others. */
export async function execute(
  request: Request,
  platform: Platform,
  watcher: Watcher,
): Promise<Report> {
  const modules = import.meta.glob<{ runStudy: RunStudy }>("../studies/*/run.ts");
  const { runStudy } = await loadPart(modules, request.study);
  return conduct(runStudy, request, platform, watcher);
}
