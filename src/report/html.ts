import type { Report } from "./schema";

export const REPORT_ELEMENT = "whyslow-report";

/** The built viewer. */
export interface Viewer {
  script: string;
  style: string;
}

/** One file that opens offline. Its policy lets only the viewer's own script run, and nothing connect. */
export function standaloneHtml(report: Report, viewer: Viewer, view = ""): string {
  // These would end the element early. In a string or a pattern, the escape means the same.
  const script = viewer.script.replace(/<(?=\/?script|!--)/gi, "\\x3c");
  const data = JSON.stringify(report).replaceAll("<", "\\u003c");
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'unsafe-inline'; font-src data:; img-src data: blob:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>whyslow Report</title>
<script type="application/json" id="${REPORT_ELEMENT}">${data}</script>
<style>${viewer.style}</style>
<div id="root" data-view="${encodeURIComponent(view)}"></div>
<script type="module" nonce="${nonce}">${script}</script>
</html>
`;
}

/** The Report's JSON in such a file, or else the text as it is. */
export function reportJsonIn(text: string): string {
  return new RegExp(`^<!doctype html>[^]*? id="${REPORT_ELEMENT}">([^<]*)`).exec(text)?.[1] ?? text;
}
