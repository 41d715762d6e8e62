import { readSmallText } from "../io/content";
import type { FileRef } from "../io/source";
import { contentsOf } from "../report/html";
import { MAX_REPORT_BYTES } from "../report/parse";
import type { Report } from "../report/schema";
import { openSavedReport } from "./open-report";
import { parseView, type View } from "./view/view";

export interface Saved {
  /** Several if it is a comparison. */
  reports: Report[];
  /** What an HTML file opens on. */
  view: View;
}

export async function readSavedFile(file: FileRef): Promise<Saved> {
  const { reports, view } = contentsOf(readSmallText(file, MAX_REPORT_BYTES, "a Report"));
  return {
    reports: await Promise.all(reports.map((json) => openSavedReport(json, file.name))),
    view: parseView(view),
  };
}

export function readSavedReport(file: FileRef): Promise<Report> {
  return openSavedReport(readSmallText(file, MAX_REPORT_BYTES, "a Report"), file.name);
}
