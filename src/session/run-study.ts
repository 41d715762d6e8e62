import { Pool } from "../engine/pool";
import { Run, type Observer, type Platform, type Results } from "../engine/run";
import { FORMAT, type FullTrace, type Report } from "../report/schema";
import { findingsOf } from "../studies/diagnose";
import { loadStudy } from "../studies/table";
import type { StudyFile } from "./identify";
import { parseSettings, type Settings } from "./settings";

export interface Request {
  study: string;
  files: StudyFile[];
  settings: Settings;
  label?: string;
}

export type Watcher = Omit<Observer, "draft"> & {
  /** Offers the Report so far. It is built only if asked for. */
  draft?(build: () => Report, milestone: boolean): void;
  fullTrace?(trace: FullTrace): void;
  detail?(detail: object): void;
};

export type RunStudy = (run: Run, files: readonly StudyFile[], params: object) => Promise<void>;

/** Runs a study from start to end, the same in a browser and in Node. */
export async function conduct(
  runStudy: RunStudy,
  request: Request,
  platform: Platform,
  watcher: Watcher,
): Promise<Report> {
  const study = await loadStudy(request.study);
  const params = parseSettings(study.params, request.settings);
  const { machine } = platform;
  const pool = new Pool(
    (params.workers as number | undefined) ?? machine.cores,
    request.study,
    platform.spawn,
  );
  const heading = {
    format: FORMAT,
    study: request.study,
    label: request.label,
    created: new Date().toISOString(),
  } as const;

  function toReport({ trace, fullTrace: _, detail: __, ...results }: Results): Report {
    const report = {
      ...heading,
      params,
      machine,
      ...results,
      findings: [],
      ...(trace ?? pool.recorder.trace()),
    };
    return { ...report, findings: findingsOf(report, study) };
  }

  try {
    const draft: Observer["draft"] = (results, milestone) =>
      watcher.draft?.(() => toReport(results), milestone);
    const run = new Run(pool, machine, { ...watcher, draft });
    await runStudy(run, request.files, params);
    if (run.results.fullTrace) watcher.fullTrace?.(run.results.fullTrace);
    if (run.results.detail) watcher.detail?.(run.results.detail());
    return toReport(run.results);
  } finally {
    pool.close();
  }
}
