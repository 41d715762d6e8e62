/** What a study supplies in order to be run: its files, its coordinator's part, its workers' part. */
import type { RunParts } from "../engine/events";
import type { Run } from "../engine/run";
import type { TasksClass } from "../engine/task-runner";
import type { InputFile, Sniffed } from "../io/sniff";
import type { FullTrace, Report, Results, Trace } from "../report/schema";
import type { ShardFile } from "./shards";

/** How a file would fit into a study. */
export interface Match {
  /** The part that the file would play, in words fit for a message. */
  role: string;
  /**
   * `certain` for a format that is the study's own, and `possible` for one that it shares with others.
   * `if asked` where nothing in the file points to the study: it is then neither chosen nor offered.
   */
  confidence: "certain" | "likely" | "possible" | "if asked";
  /** Whether several files may share the role. */
  many?: boolean;
  /** The name that the files of one data set share, as a .bed does with its .bim and .fam. */
  stem?: string;
  /** It only describes the main file of its data set. */
  isCompanion?: boolean;
}

/** Runs on every file that is dropped, so it judges by the first bytes and imports little. */
export type Recognise = (file: Sniffed) => Match | null;

export interface StudyFile extends InputFile {
  role: string;
}

/**
 * How a run ends. A study of somebody else's program also gives that program's timings, machine
 * and spans, which replace those of the run itself.
 */
export interface Outcome<Parts extends RunParts> extends Partial<
  Pick<Results, "machine" | "variants" | "scaling" | "caveats">
> {
  input: Parts["input"];
  answer: Parts["answer"];
  trace?: Trace;
  fullTrace?: FullTrace;
  /** Called only for the page. What it returns is copied there, so put bulk in a Blob. */
  detail?(): Parts["detail"];
}

export type StudyRun<Parts extends RunParts> = Run<Parts["tasks"], Parts>;

export type RunStudy<Parts extends RunParts> = (
  run: StudyRun<Parts>,
  files: readonly StudyFile[],
  params: Parts["params"],
) => Promise<Outcome<Parts> | "asked">;

export interface Runner<Parts extends RunParts> {
  /** Null for a study that reads no file. */
  recognise: (() => Promise<{ recognise: Recognise }>) | null;
  run(): Promise<{ runStudy: RunStudy<Parts> }>;
  /** Null for a study that starts no worker. */
  tasks: (() => Promise<{ Tasks: TasksClass<NonNullable<Parts["tasks"]>> }>) | null;
  /** For a study that can run as several jobs: joins their Reports. */
  merge?(): Promise<{ merge(shards: readonly ShardFile<Parts>[]): Report<Parts> }>;
}
