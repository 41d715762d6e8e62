import { readFileSync } from "node:fs";
import { extname } from "node:path";
import type { InputFile } from "../io/sniff";
import { standaloneHtml } from "../report/html";
import type { Report } from "../report/schema";
import { shareable } from "../session/links/share";
import { toMarkdown } from "../session/report-document";
import { loadStudy } from "../studies/table";
import { JSON_OPTION } from "./command";
import { checkWritable, writeAtomically } from "./files";
import { installed } from "./installed";
import { printReport } from "./print-report";
import { clearProgress } from "./progress";

/** The options of every command that makes a Report. */
export const REPORT_OPTIONS = {
  label: { value: "TEXT", help: "a name for this run, which links show too" },
  out: {
    value: "FILE",
    help: "also save the Report: as a page if FILE ends in .html, a post if .md, or else JSON",
  },
  json: JSON_OPTION,
} as const;

async function contentFor(path: string, report: Report): Promise<string> {
  const extension = extname(path).toLowerCase();
  if (extension === ".md") {
    const study = await loadStudy(report.study);
    return toMarkdown(shareable(report, study), study);
  }
  if (![".html", ".htm"].includes(extension)) return `${JSON.stringify(report)}\n`;
  const [script, style] = ["js", "css"].map((type) =>
    readFileSync(installed(`web/viewer.${type}`), "utf8"),
  );
  return standaloneHtml(report, { script, style });
}

/** Call before the work, so that a bad --out fails early. Returns what saves and prints the Report. */
export function prepareOutput(
  { out, json }: { out?: string; json?: boolean },
  inputs: readonly InputFile[] = [],
): (report: Report) => Promise<void> {
  if (out !== undefined) checkWritable(out, inputs);
  return async (report) => {
    clearProgress();
    try {
      if (out !== undefined) writeAtomically(out, await contentFor(out, report));
    } finally {
      // Even if the disk is full, the run is not lost.
      await printReport(report, json);
    }
  };
}
