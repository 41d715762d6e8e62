import { standaloneHtml } from "../../report/html";
import { fileError } from "../../report/input-error";
import type { Report } from "../../report/schema";
import { formatView, type View } from "../../session/view/view";
import { download } from "../kit/download";

function fileName([{ study, created }, ...others]: readonly Report[], extension: string): string {
  return `whyslow-${others.length > 0 ? "comparison" : study}-${created.slice(0, 10)}.${extension}`;
}

async function viewerPart(name: string): Promise<string> {
  const response = await fetch(name);
  if (!response.ok)
    throw fileError(name, null, `it could not be loaded (HTTP ${response.status}).`);
  return response.text();
}

export function saveJson(report: Report): void {
  download(fileName([report], "json"), JSON.stringify(report), "application/json");
}

export async function saveHtml(reports: readonly Report[], view: View): Promise<void> {
  const [script, style] = await Promise.all(["viewer.js", "viewer.css"].map(viewerPart));
  download(
    fileName(reports, "html"),
    standaloneHtml(reports, { script, style }, formatView(view)),
    "text/html",
  );
}
