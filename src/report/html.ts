import type { Report } from "./schema";

export const REPORT_ELEMENT = "whyslow-report";

/** The built viewer. */
export interface Viewer {
  script: string;
  style: string;
}

/** One file that opens offline. Its policy lets only the viewer's own script run, and nothing connect. */
export function standaloneHtml(reports: readonly Report[], viewer: Viewer, view = ""): string {
  // These would end the element early. In a string or a pattern, the escape means the same.
  const script = viewer.script.replace(/<(?=\/?script|!--)/gi, "\\x3c");
  const data = reports.map((report, side) => {
    const json = JSON.stringify(report).replaceAll("<", "\\u003c");
    const id = side === 0 ? REPORT_ELEMENT : `${REPORT_ELEMENT}-${side + 1}`;
    return `<script type="application/json" id="${id}">${json}</script>`;
  });
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'unsafe-inline'; font-src data:; img-src data: blob:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>whyslow ${reports.length > 1 ? "comparison" : "Report"}</title>
${data.join("\n")}
<style>${viewer.style}</style>
<div id="root" data-view="${encodeURIComponent(view)}"></div>
<script type="module" nonce="${nonce}">${script}</script>
</html>
`;
}

/** Every Report's JSON in such a file, and its view. Any other text is taken for one Report. */
export function contentsOf(text: string): { reports: string[]; view: string } {
  const elements = new RegExp(`^<script [^<>]* id="${REPORT_ELEMENT}(?:-\\d+)?">([^<]*)`, "gm");
  const reports = Array.from(text.matchAll(elements), ([, json]) => json);
  const view = /^<div id="root" data-view="([^"]*)"/m.exec(text)?.[1];
  return {
    reports: reports.length > 0 ? reports : [text],
    view: new URLSearchParams(`view=${view ?? ""}`).get("view") ?? "",
  };
}

/** The first Report's JSON in such a file, or else the text as it is. */
export function reportJsonIn(text: string): string {
  return new RegExp(`^<!doctype html>[^]*? id="${REPORT_ELEMENT}">([^<]*)`).exec(text)?.[1] ?? text;
}
