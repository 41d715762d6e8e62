import { readSmallText } from "../io/content";
import { MAX_REPORT_BYTES } from "../report/parse";
import type { Report } from "../report/schema";
import { openLink, openSavedReport } from "../session/open-report";
import { fileAt } from "./files";

/** From a link, a saved Report, or a file that holds a link, which may be too long for an argument. */
export function readReport(operand: string): Promise<Report> {
  if (/^https?:|^#|(^|[#&])report=/.test(operand)) return openLink(operand);
  const text = readSmallText(fileAt(operand), MAX_REPORT_BYTES, "a Report");
  return /^\s*(https?:|#)/.test(text) ? openLink(text) : openSavedReport(text, operand);
}
