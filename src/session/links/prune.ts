import { emptyTree, keepWidest, withUsedFrames } from "../../analysis/call-tree";
import { foldLanes, spanCount } from "../../analysis/timeline";
import { rounded, roundToDigits } from "../../report/format";
import { encodeReport } from "../../report/link";
import type { Finding, Report } from "../../report/schema";
import { withoutRebuildableText, withoutText } from "./finding-text";

/** Chat tools cut links near 4,000 characters; this leaves room for the address and the view. */
const SHORT_LINK_CHARACTERS = 3700;
/** More rows of a tree than a short link could hold. */
const SHORT_LINK_ROWS = 600;
/** Other things make way before the flame graph is cut to fewer rows. */
const FEW_ROWS = 20;
/** An address of 200,000 characters, less room for the site and the view. */
export const FULL_LINK_CHARACTERS = 198_000;

function withWidestFrames(report: Report, most: number): Report {
  const { tree, narrowest } = keepWidest(report.tree, most);
  const narrowestFrame = narrowest ? roundToDigits(narrowest, 2) : report.pruned.narrowestFrame;
  return withUsedFrames({ ...report, tree, pruned: { ...report.pruned, narrowestFrame } });
}

function withHalfTheSpans(report: Report): Report {
  const spans = spanCount(report.lanes);
  const { lanes, resolution } = foldLanes(report.lanes, spans / 2, report.pruned.resolution);
  return withUsedFrames({
    ...report,
    lanes: spanCount(lanes) < spans ? lanes : [],
    pruned: { ...report.pruned, resolution },
  });
}

/** Halves the timeline's detail, and then the flame graph's, until the link fits the address bar. */
export async function encodeForAddressBar(report: Report): Promise<string> {
  for (;;) {
    const encoded = await encodeReport(report);
    const rows = report.tree.frame.length;
    if (encoded.length <= FULL_LINK_CHARACTERS) return encoded;
    if (spanCount(report.lanes) > 0) report = withHalfTheSpans(report);
    else if (rows > 1) report = withWidestFrames(report, rows >> 1);
    else return encoded;
  }
}

/** Without the size sweep, and with more digits in the answer than any view shows, but not all. */
function lean(report: Report): Report {
  return { ...report, sizes: undefined, answer: rounded(report.answer, 7) };
}

/**
 * Keeps the verdict, the charts and as much of the flame graph as fits. A finding's text is left out
 * wherever `diagnose` can write it again from what remains.
 */
export async function encodeShort(
  report: Report,
  diagnose: (brief: Report) => Finding[],
): Promise<string> {
  const duration = report.tree.duration.map((seconds) => roundToDigits(seconds, 4));
  const whole: Report = {
    ...report,
    variants: report.variants.map((variant) => ({ ...variant, description: "" })),
    tree: { ...report.tree, duration },
    lanes: [],
    pruned: { ...report.pruned, shortLink: true },
  };
  for (let rows = Math.min(duration.length, SHORT_LINK_ROWS); ; rows = Math.floor(rows * 0.7)) {
    const kept = rows < Math.min(FEW_ROWS, duration.length) ? lean(whole) : whole;
    const brief =
      rows > 0 ? withWidestFrames(kept, rows) : { ...kept, frames: [], tree: emptyTree() };
    const findings = withoutRebuildableText(brief.findings, diagnose(brief));
    const encoded = await encodeReport({ ...brief, findings });
    if (encoded.length <= SHORT_LINK_CHARACTERS) return encoded;
    if (rows === 0) return encodeReport({ ...brief, findings: findings.map(withoutText) });
  }
}
