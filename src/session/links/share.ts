/** Reports on their way out, into a link. */
import type { Report } from "../../report/schema";
import type { Study } from "../../studies/study";
import { loadStudy } from "../../studies/table";
import { chosenRoot, rootsOf } from "../view/flame";
import type { View } from "../view/view";
import { createReport } from "../create-report";
import { withStudyParts } from "../open-report";
import { encodeForAddressBar, encodeShort } from "./prune";

export type Length = "full" | "short";

const LEVELS = { whole: "whole", full: "shared", short: "brief" } as const;

/** All that a link to `report` may reveal. "whole" only clears it, and must be followed by a length. */
export function shareable(report: Report, study: Study, length: Length | "whole" = "full"): Report {
  const cleared = study.forLink?.(report, (changed) => createReport(study, changed)) ?? report;
  return withStudyParts(cleared, study, LEVELS[length], "This run");
}

/** Without the names that the study lets a sender hide. The findings may cite them, so they are written again. */
export function withNamesHidden(report: Report, study: Study): Report {
  return study.hideable
    ? createReport(study, study.hideable.hide({ ...report, compared: undefined }))
    : report;
}

/** The `report=…` part of a permalink. What `view` shows is the last to be pruned. */
export async function linkFragment(
  report: Report,
  length: Length,
  view: View = {},
): Promise<string> {
  const study = await loadStudy(report.study);
  const shared = shareable(report, study, length);
  if (length === "full") return encodeForAddressBar(shared);
  const variant = chosenRoot(rootsOf({ results: shared, study }), view)?.name;
  return encodeShort(shared, study.diagnose, { ...view, variant });
}
