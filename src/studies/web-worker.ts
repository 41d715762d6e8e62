import { expose, type Remote } from "comlink";
import { Host } from "../engine/host";
import type { FileRef } from "../io/source";
import type { Report } from "../report/schema";
import type { ClaimedFile } from "./claims";
import type { Request } from "./execute";
import { loadTasks } from "./tasks";
import type { Page } from "./web-coordinator";

/**
 * The page starts one of these to coordinate a run, and that one starts more as its pool. So the
 * main thread does none of the work, and ending the coordinator ends it all.
 */
export class WebWorker extends Host {
  async identify(files: FileRef[], study?: string): Promise<ClaimedFile[]> {
    return (await import("./claims")).identify(files, study === undefined ? undefined : [study]);
  }

  async readReport(file: FileRef): Promise<Report> {
    return (await import("./saved-report")).readSavedReport(file);
  }

  async coordinate(request: Request, workerUrl: string, page: Remote<Page>): Promise<Report> {
    return (await import("./web-coordinator")).coordinate(request, workerUrl, page);
  }
}

expose(new WebWorker(loadTasks));
