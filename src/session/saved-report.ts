import { readSmallText } from "../io/content";
import type { FileRef } from "../io/source";
import { MAX_REPORT_BYTES } from "../report/parse";
import type { Report } from "../report/schema";
import { openSavedReport } from "./open-report";

export function readSavedReport(file: FileRef): Promise<Report> {
  return openSavedReport(readSmallText(file, MAX_REPORT_BYTES, "a Report"), file.name);
}
