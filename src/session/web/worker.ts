import { expose, type Remote } from "comlink";
import { Host } from "../../engine/task-runner";
import type { FileRef } from "../../io/source";
import type { Report } from "../../report/schema";
import { loadTasks } from "../../studies/tasks";
import type { Request } from "../execute";
import type { ClaimedFile } from "../identify";
import type { Page } from "./coordinate";

/**
 * The page starts one of these to coordinate a run, and that one starts more as its pool. So the
 * main thread does none of the work, and ending the coordinator ends it all.
 */
export class WebWorker extends Host {
  async identify(files: FileRef[], study?: string): Promise<ClaimedFile[]> {
    return (await import("../identify")).identify(files, study === undefined ? undefined : [study]);
  }

  async readReport(file: FileRef): Promise<Report> {
    return (await import("../saved-report")).readSavedReport(file);
  }

  async coordinate(request: Request, workerUrl: string, page: Remote<Page>): Promise<Report> {
    return (await import("./coordinate")).coordinate(request, workerUrl, page);
  }
}

expose(new WebWorker(loadTasks));
