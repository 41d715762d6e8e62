import { create } from "zustand";
import type { Report } from "../../report/schema";
import type { PageRequest, Plan } from "./page";

/** What fills the form: files in hand, a Report whose files are not, or a study yet to be run. */
export type Subject =
  | { request: PageRequest; problem?: string }
  | { report: Report }
  | { plan: Plan; wantsFiles?: true };

/** Null while the dialog is closed. */
export const useSettingsDialog = create<{ subject: Subject | null }>(() => ({ subject: null }));

export function editSettings(subject: Subject | null): void {
  useSettingsDialog.setState({ subject });
}
