import type { ReactNode } from "react";
import type { Question, RunParts } from "../../engine/events";
import type { Pool } from "../../engine/pool";
import type { InputFile } from "../../io/sniff";
import type { Finding, Report, Results } from "../../report/schema";
import type { Rerun } from "../state/open";

export interface CardProps<Parts extends RunParts = RunParts> {
  /** A Report, or what a run has found so far. */
  results: Results<Parts>;
  /** Still being measured. Charts wait, since drawing them would disturb the timings. */
  live: boolean;
  /** The finding whose evidence the user asked to see. */
  chosen?: Finding;
}

export interface PanelProps<Parts extends RunParts = RunParts> extends CardProps<Parts> {
  answer: Parts["answer"];
  /** The files behind the results, or null when they came from a link or were saved. */
  files: InputFile[] | null;
  /** What the run knew beyond its Report. Absent until it ends, and from a link. */
  detail?: Parts["detail"];
  rerun: Rerun;
  /** A worker with the study's tasks, for detail that the Report does not hold. Close it after use. */
  startWorker(): Pool<Parts["tasks"]>;
}

export interface QuestionProps<Detail = unknown> {
  question: Question<Detail>;
  rerun: Rerun;
  /** For a study that has to run inside its panel: makes a Report the page's result. */
  present(report: Report): void;
}

/** A study's own part of the page. */
export interface StudyPanels<Parts extends RunParts = RunParts> {
  Panel(props: PanelProps<Parts>): ReactNode;
  QuestionPanel?(props: QuestionProps<Parts["question"]>): ReactNode;
}
