import { emptyTree, keepWidest } from "../../analysis/call-tree";
import { foldLanes, spanCount } from "../../analysis/timeline";
import { rounded, roundToDigits } from "../../report/format";
import { encodeReport } from "../../report/link";
import type { CallTree, Finding, Report } from "../../report/schema";

/** Chat tools cut links near 4,000 characters; this leaves room for the address and the view. */
const SHORT_LINK_CHARACTERS = 3700;
/** More rows of a tree than a short link could hold. */
const SHORT_LINK_ROWS = 600;
/** Other things make way before the flame graph is cut to fewer rows. */
const FEW_ROWS = 20;
export const ADDRESS_BAR_CHARACTERS = 200_000;

/** Drops the frames that no row uses. */
export function withUsedFrames<Whole extends Pick<Report, "frames" | "tree" | "lanes">>(
  whole: Whole,
): Whole {
  const used = [...new Set([whole.tree, ...whole.lanes].flatMap(({ frame }) => frame))];
  const numbers = new Map(used.map((frame, index) => [frame, index]));
  const renumbered = <Tree extends CallTree>(tree: Tree): Tree => ({
    ...tree,
    frame: tree.frame.map((frame) => numbers.get(frame) ?? 0),
  });
  return {
    ...whole,
    frames: used.map((frame) => whole.frames[frame]),
    tree: renumbered(whole.tree),
    lanes: whole.lanes.map(renumbered),
  };
}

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
    if (encoded.length <= ADDRESS_BAR_CHARACTERS - 2000) return encoded;
    if (spanCount(report.lanes) > 0) report = withHalfTheSpans(report);
    else if (rows > 1) report = withWidestFrames(report, rows >> 1);
    else return encoded;
  }
}

const titleAlone = (finding: Finding): Finding => ({ ...finding, evidence: "", fix: "" });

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
    const rewritten = new Set(diagnose(brief).map(({ title }) => title));
    const findings = brief.findings.map((each) =>
      rewritten.has(each.title) ? titleAlone(each) : each,
    );
    const encoded = await encodeReport({ ...brief, findings });
    if (encoded.length <= SHORT_LINK_CHARACTERS) return encoded;
    if (rows === 0) return encodeReport({ ...brief, findings: findings.map(titleAlone) });
  }
}
