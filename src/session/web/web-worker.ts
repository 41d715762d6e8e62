import { expose } from "comlink";
import { TaskRunner } from "../../engine/task-runner";
import type { FileRef } from "../../io/source";
import { loadTasks } from "../../studies/runners";
import type { StudyId } from "../../studies/table";
import type { RunRequest } from "../execute";
import type { IdentifiedFile } from "../identify";
import type { Saved } from "../saved-report";
import type { Show } from "./coordinate";

/**
 * The page starts one of these to coordinate a run, and that one starts more as its pool. So the
 * main thread does none of the work, and ending the coordinator ends it all.
 */
export class WebWorker extends TaskRunner {
  async identify(files: FileRef[], only?: StudyId): Promise<IdentifiedFile[]> {
    return (await import("../identify")).identify(files, only);
  }

  async readSaved(file: FileRef): Promise<Saved> {
    return (await import("../saved-report")).readSavedFile(file);
  }

  async coordinate(request: RunRequest, workerUrl: string, show: Show): Promise<void> {
    return (await import("./coordinate")).coordinate(request, workerUrl, show);
  }
}

expose(new WebWorker(loadTasks));
