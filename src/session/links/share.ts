/** Reports on their way out, into a link. */
import type { Report } from "../../report/schema";
import type { Study } from "../../studies/study";
import { loadStudy } from "../../studies/table";
import { chosenRoot, rootsOf } from "../view/flame";
import type { View } from "../view/view";
import { createReport } from "../create-report";
import { withStudyParts } from "../open-report";
import {
  encodeForAddressBar,
  encodeShort,
  FULL_LINK_CHARACTERS,
  SHORT_LINK_CHARACTERS,
} from "./prune";

export type Length = "full" | "short";

const LEVELS = { whole: "whole", full: "shared", short: "brief" } as const;
const ROOM = { full: FULL_LINK_CHARACTERS, short: SHORT_LINK_CHARACTERS };

/** All that a link to `report` may reveal. "whole" only clears it, and must be followed by a length. */
export function shareable(report: Report, study: Study, length: Length | "whole" = "full"): Report {
  const cleared = study.forLink?.(report, (changed) => createReport(study, changed)) ?? report;
  return withStudyParts(cleared, study, LEVELS[length], "This run");
}

/** The same, and up to `characters` of the user's source text. */
export function shareableWithSource(
  report: Report,
  study: Study,
  length: Length = "full",
  characters = Infinity,
): Report {
  const linked = shareable(report, study, length);
  if (!study.sourceText) return linked;
  const { answer: whole } = shareable(report, study, "whole");
  return { ...linked, answer: study.sourceText.add(linked.answer, whole, characters) };
}

/** Without the names that the study lets a sender hide. The findings may cite them, so they are written again. */
export function withNamesHidden(report: Report, study: Study): Report {
  return study.hideable
    ? createReport(study, study.hideable.hide({ ...report, compared: undefined }))
    : report;
}

function encode(shared: Report, study: Study, length: Length, view: View): Promise<string> {
  if (length === "full") return encodeForAddressBar(shared);
  const variant = chosenRoot(rootsOf({ results: shared, study }), view)?.name;
  return encodeShort(shared, study.diagnose, { ...view, variant });
}

/** The `report=…` part of a permalink. What `view` shows is the last to be pruned. */
export async function linkFragment(
  report: Report,
  length: Length,
  view: View = {},
  { source = false } = {},
): Promise<string> {
  const study = await loadStudy(report.study);
  if (!source || !study.sourceText)
    return encode(shareable(report, study, length), study, length, view);
  // Source shrinks to under half its length, which as a rule leaves room for the rest.
  for (let characters = ROOM[length]; ; characters >>= 2) {
    const shared = shareableWithSource(report, study, length, characters);
    const encoded = await encode(shared, study, length, view);
    if (encoded.length <= ROOM[length] || characters === 0) return encoded;
  }
}
