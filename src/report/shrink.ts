import { dropNarrowFrames } from "./call-tree";
import { roundToDigits } from "./format";
import { encodeReport } from "./link";
import type { Report } from "./schema";
import { busyTime, foldLanes, spanCount } from "./timeline";

/** Chat tools cut links near 4,000 characters; this leaves room for the address and the view. */
const SHORT_LINK_CHARACTERS = 3700;
export const ADDRESS_BAR_CHARACTERS = 200_000;

/** Halves the timeline's detail until the link fits the address bar. */
export async function encodeForAddressBar(report: Report): Promise<string> {
  for (;;) {
    const encoded = await encodeReport(report);
    const spans = spanCount(report.lanes);
    if (encoded.length <= ADDRESS_BAR_CHARACTERS - 2000 || spans === 0) return encoded;
    const { lanes, resolution } = foldLanes(report.lanes, spans / 2, report.pruned.resolution);
    report = {
      ...report,
      lanes: spanCount(lanes) < spans ? lanes : [],
      pruned: { ...report.pruned, resolution },
    };
  }
}

function withoutNarrowFrames(report: Report, share: number): Report {
  const narrowestFrame = roundToDigits(busyTime(report.tree) * share, 2);
  const tree = dropNarrowFrames(report.tree, narrowestFrame);
  const used = [...new Set(tree.frame)];
  const renumbered = new Map(used.map((frame, index) => [frame, index]));
  return {
    ...report,
    frames: used.map((frame) => report.frames[frame]),
    tree: {
      ...tree,
      frame: tree.frame.map((frame) => renumbered.get(frame) ?? 0),
      duration: tree.duration.map((seconds) => roundToDigits(seconds, 4)),
    },
    pruned: { ...report.pruned, narrowestFrame },
  };
}

/**
 * Keeps the verdict, the charts and as much of the flame graph as fits. The text under each
 * finding's title is left out, since the rules can write it again from the same numbers.
 */
export async function encodeShort(report: Report): Promise<string> {
  const brief: Report = {
    ...report,
    variants: report.variants.map((variant) => ({ ...variant, description: "" })),
    findings: report.findings.map((finding) => ({ ...finding, evidence: "", fix: "" })),
    lanes: [],
    pruned: { ...report.pruned, shortLink: true },
  };
  let encoded = "";
  for (const share of [0, 0.001, 0.003, 0.01, 0.03, 0.1]) {
    encoded = await encodeReport(withoutNarrowFrames(brief, share));
    if (encoded.length <= SHORT_LINK_CHARACTERS) break;
  }
  return encoded;
}
