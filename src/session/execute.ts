import type { FinishedRun } from "../engine/events";
import type { Listener, Platform } from "../engine/run";
import type { StudyFile } from "../studies/runner";
import { RUNNERS } from "../studies/runners";
import { STUDIES, type StudyId } from "../studies/table";
import { runToReport } from "./run-study";
import { parseSettings, type Settings } from "./settings";

/** What the user asks for. */
export interface RunRequest<Id extends StudyId = StudyId> {
  study: Id;
  files: StudyFile[];
  settings: Settings;
  label?: string;
  /** None of the files is the user's. */
  isSample?: boolean;
}

/** Loads a study and runs it. Null if it asked the user a question instead. */
export async function execute<Id extends StudyId>(
  { study: id, files, settings, label, isSample }: RunRequest<Id>,
  platform: Platform,
  listener: Listener,
): Promise<FinishedRun | null> {
  const [{ study }, { runStudy }] = await Promise.all([STUDIES[id].load(), RUNNERS[id].run()]);
  const params = parseSettings(study.params, settings);
  return runToReport(study, { params, label, isSample, platform, listener }, (run) =>
    runStudy(run, files, params),
  );
}
