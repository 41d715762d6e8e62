import { keepWidest, withUsedFrames } from "../../analysis/call-tree";
import { foldLanes, spanCount } from "../../analysis/timeline";
import { rounded, roundToDigits } from "../../report/format";
import { encodeReport } from "../../report/link";
import type { Finding, Report } from "../../report/schema";
import type { View } from "../view/view";
import { withoutRebuildableText, withoutText } from "./finding-text";
import { cutFlame } from "./on-screen";

/** Chat tools cut links near 4,000 characters; this leaves room for the address and the view. */
export const SHORT_LINK_CHARACTERS = 3700;
/** More rows of a tree than a short link could hold. */
const SHORT_LINK_ROWS = 600;
/** Other things make way before the flame graph is cut to fewer rows. */
const FEW_ROWS = 20;
/** An address of 200,000 characters, less room for the site and the view. */
export const FULL_LINK_CHARACTERS = 198_000;

/** How much more room the variants on the screen get than the others. */
const SHOWN_WEIGHT = 10;

/** Where each root is drawn alone, a frame counts by its share of its root. Roots always stay. */
function weightsOf(
  { tree, frames, onePass }: Report,
  shown: readonly (string | undefined)[],
): number[] {
  if (!onePass) return tree.duration;
  let scale = 1;
  return tree.duration.map((seconds, row) => {
    if (tree.depth[row] > 0) return seconds * scale;
    scale = (shown.includes(frames[tree.frame[row]].name) ? SHOWN_WEIGHT : 1) / (seconds || 1);
    return Infinity;
  });
}

export function withWidestFrames(report: Report, most: number, view: View = {}): Report {
  const weights = weightsOf(report, [view.variant, view.before]);
  const { tree, narrowest } = keepWidest(report.tree, most, weights);
  const narrowestFrame = narrowest
    ? Math.max(roundToDigits(narrowest, 2), report.pruned.narrowestFrame ?? 0)
    : report.pruned.narrowestFrame;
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

/** The picture on the screen gets `rows`, and the lists beside it shrink in step. */
function withScreenCut(report: Report, rows: number, view: View): Report {
  if (!report.onScreen) return report;
  const { selected, flame, functions } = report.onScreen;
  const listed = Math.ceil(rows / 4);
  const onScreen = {
    selected: selected && {
      ...selected,
      callers: rows > 0 ? selected.callers?.slice(0, listed) : undefined,
      callees: rows > 0 ? selected.callees?.slice(0, listed) : undefined,
    },
    flame: flame && cutFlame(flame, view, rows),
    functions: functions && { ...functions, rows: functions.rows.slice(0, listed) },
  };
  return { ...report, onScreen };
}

/**
 * Keeps the verdict, the charts and as much of the flame graph as fits. A finding's text is left out
 * wherever `diagnose` can write it again from what remains.
 */
export async function encodeShort(
  report: Report,
  diagnose: (brief: Report) => Finding[],
  view: View,
  room = SHORT_LINK_CHARACTERS,
): Promise<string> {
  const duration = report.tree.duration.map((seconds) => roundToDigits(seconds, 4));
  const whole: Report = {
    ...report,
    variants: report.variants.map((variant) => ({ ...variant, description: "" })),
    tree: { ...report.tree, duration },
    scaling: report.scaling.map(({ during: _, ...point }) => point),
    lanes: [],
    pruned: report.pruned.shortLink
      ? report.pruned
      : { ...report.pruned, shortLink: true, lanes: report.lanes.length },
  };
  const most = report.onScreen ? SHORT_LINK_ROWS : Math.min(duration.length, SHORT_LINK_ROWS);
  for (let rows = most; ; rows = Math.floor(rows * 0.7)) {
    const kept = withScreenCut(rows < Math.min(FEW_ROWS, most) ? lean(whole) : whole, rows, view);
    const treeRows = kept.onScreen?.flame ? Math.ceil(rows / 3) : rows;
    const brief = withWidestFrames(kept, treeRows, view);
    const findings = withoutRebuildableText(brief.findings, diagnose(brief));
    const encoded = await encodeReport({ ...brief, findings });
    if (encoded.length <= room) return encoded;
    if (rows === 0) return encodeReport({ ...brief, findings: findings.map(withoutText) });
  }
}
