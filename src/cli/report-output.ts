import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { standaloneHtml } from "../report/html";
import type { Report } from "../report/schema";
import { shareableWithSource } from "../session/links/share";
import { reportAsMarkdown, reportForTerminal } from "../session/report-document";
import { loadStudy } from "../studies/table";
import { installed } from "./installed";
import { checkOutputs, writeOutput, type Input } from "./output-files";
import { print, printJson } from "./print";
import { clearProgress } from "./progress";

interface Destination {
  out?: string;
  json?: boolean;
  /** Markdown is for the user's own use, and so holds their program's output too. */
  isWhole?: boolean;
}

async function contentFor(path: string, report: Report, isWhole?: boolean): Promise<string> {
  const extension = extname(path).toLowerCase();
  if (extension === ".md") {
    const study = await loadStudy(report.study);
    return reportAsMarkdown(isWhole ? report : shareableWithSource(report, study), study);
  }
  if (![".html", ".htm"].includes(extension)) return `${JSON.stringify(report)}\n`;
  const [script, style] = ["js", "css"].map((type) =>
    readFileSync(installed(`web/viewer.${type}`), "utf8"),
  );
  return standaloneHtml([report], { script, style });
}

/** Call before the work, so that a bad --out fails early. Returns what saves and prints the Report. */
export function prepareOutput(
  { out, json, isWhole }: Destination,
  inputs: readonly Input[] = [],
): (report: Report) => Promise<void> {
  checkOutputs([out], inputs);
  return async (report) => {
    clearProgress();
    try {
      if (out !== undefined) writeOutput(out, await contentFor(out, report, isWhole));
    } finally {
      // Even if the disk is full, the run is not lost.
      if (json) printJson(report);
      else print(reportForTerminal(report, await loadStudy(report.study)));
    }
  };
}
