import type { ReactNode } from "react";
import type { Question, RunParts } from "../../engine/events";
import type { Pool } from "../../engine/pool";
import type { InputFile } from "../../io/sniff";
import type { Finding, Report, Results } from "../../report/schema";
import type { Source } from "../../session/view/source";
import type { Rerun } from "../state/open";

/**
 * Where a panel stands. Those of one region are its tabs.
 *
 *     side     main
 *              strip
 *     details  left  middle  right
 */
export type Region = "side" | "details" | "main" | "strip" | "left" | "middle" | "right";

export interface PanelSpec<Props> {
  /** Its `data-panel`, and what a finding's `view` names. */
  id: string;
  title: string;
  region: Region;
  /** It lays itself out in the room that it has. Any other is padded, and scrolls. */
  fills?: true;
  /** It shows the study's variants, and is marked as a demonstration where those are not the user's. */
  showsVariants?: true;
  /** The bottom row grows for it. */
  isTall?(props: Props): boolean;
  /** By default it always has something to show. */
  shows?(props: Props): boolean;
  /** False once it is plain that the run under way will not fill it, whatever its study expects. */
  canCome?(results: Results): boolean;
  Content(props: Props): ReactNode;
}

/** What a study adds to a finding: the most that it can gain, and what stands around its text. */
export interface FindingParts {
  gain?: string;
  before: ReactNode;
  after: ReactNode;
}

export interface ResultsProps<Parts extends RunParts = RunParts> {
  /** A Report, or what a run has found so far. */
  results: Results<Parts>;
  /** The results with their study and detail. The same object for as long as they are. */
  source: Source;
  live: boolean;
  /** The finding whose evidence the user asked to see. */
  chosen?: Finding;
  /** Brings the tab of a panel to the front. */
  reveal(panel: string): void;
  partsOf(finding: Finding): FindingParts | undefined;
}

export interface PanelProps<Parts extends RunParts = RunParts> extends ResultsProps<Parts> {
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
  /** They are drawn once there is an answer. */
  PANELS: readonly StudyPanel<Parts>[];
  /** Panels that keep their place from the start of a run, so that nothing jumps. */
  EXPECTED: readonly string[];
  /** A general panel that is the first tab of the main region here. */
  LEADS?: string;
  /** Panels, by id, that stand elsewhere than usual for these results. Null leaves one out. */
  regionsOf?(results: Results): Partial<Record<string, Region | null>>;
  findingParts?(finding: Finding, answer: Parts["answer"]): FindingParts;
  /** Holds what several of the panels share. It stays while a run has no answer yet. */
  Provider?(props: Omit<PanelProps<Parts>, "answer"> & { children: ReactNode }): ReactNode;
  /** Stands beside the verdict, for what it offers to do. */
  VerdictActions?(props: PanelProps<Parts>): ReactNode;
  QuestionPanel?(props: QuestionProps<Parts["question"]>): ReactNode;
}

export type StudyPanel<Parts extends RunParts = RunParts> = PanelSpec<PanelProps<Parts>>;

/** What the run of a study that times variants will fill. */
export const BENCHMARK_PANELS = ["flame", "functions", "timeline", "variants", "answer"];
