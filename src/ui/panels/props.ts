import type { ComponentType } from "react";
import type { Pool } from "../../engine/pool";
import type { Question } from "../../engine/run";
import type { InputFile } from "../../io/sniff";
import type { FileRef } from "../../io/source";
import type { Report } from "../../report/schema";

/** Runs the study again with these changes. */
export type Rerun = (changes: { files?: FileRef[]; settings?: Record<string, string> }) => void;

export interface PanelProps {
  report: Report;
  /** The files behind the Report, or null when it came from a link or was saved. */
  files: InputFile[] | null;
  /** What the run left in `results.detail`. Absent until it ends, and from a link. */
  detail?: object;
  /** Still being measured, which drawing a chart would disturb. */
  live?: boolean;
  rerun: Rerun;
  /** A worker with the study's tasks, for detail that the Report does not hold. Close it after use. */
  startWorker<Tasks>(): Pool<Tasks>;
}

export interface QuestionProps {
  question: Question;
  rerun: Rerun;
  /** For a study that has to run inside its panel: makes a Report the page's result. */
  present(report: Report): void;
}

/** What a study's panel/Panel.tsx exports. */
export interface PanelModule {
  Panel: ComponentType<PanelProps>;
  QuestionPanel?: ComponentType<QuestionProps>;
}
