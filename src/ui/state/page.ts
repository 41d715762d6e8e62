import { create } from "zustand";
import type { FinishedRun, RunState } from "../../engine/events";
import type { Report } from "../../report/schema";
import type { Choice } from "../../session/choose";
import type { RunRequest } from "../../session/execute";

export type PageRequest = Omit<RunRequest, keyof Choice> & Choice & { isSample: boolean };

/** A study and its settings, apart from any files. */
export type Plan = Pick<RunRequest, "study" | "settings" | "label">;

/** What is on show once a run has ended, or a link has been opened. */
export interface Shown {
  /** Several are shown as a comparison. */
  reports: Report[];
  /** Null when they came from links or saved files. */
  request: PageRequest | null;
  /** What the run knew beyond its Report. */
  extras?: Omit<FinishedRun, "report">;
  /** How long the run took, if it was made in this page. */
  seconds?: number;
}

export interface PageState {
  phase: "empty" | "running" | "choosing" | "cancelled" | "done" | "error";
  /** The files and settings in hand. */
  request: PageRequest | null;
  /** The run that is under way, or that has asked a question. */
  run: RunState | null;
  error: string | null;
  /** The request behind `error`, whose settings can be put right. */
  refused: PageRequest | null;
  /** What the next files are for, where the user chose the settings first. */
  awaited: Plan | null;
  /** Stays until another Report is finished, so that no mistake loses it. */
  shown: Shown | null;
}

export const EMPTY: PageState = {
  phase: "empty",
  request: null,
  run: null,
  error: null,
  refused: null,
  awaited: null,
  shown: null,
};

export const usePage = create(() => EMPTY);

/** Whether the dashboard has the place of the empty page. */
export function hasResults({ phase, request, run, shown }: PageState): boolean {
  return shown !== null || run !== null || (phase === "running" && request !== null);
}

/** Takes away an error, or the word that a run was cancelled. */
export function hideMessage(): void {
  const { phase, run, shown } = usePage.getState();
  const atRest = run?.question ? "choosing" : shown ? "done" : "empty";
  usePage.setState({ error: null, refused: null, phase: phase === "running" ? phase : atRest });
}
