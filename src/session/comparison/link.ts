/** A comparison on its way out, into a link. */
import { nextTask } from "../../report/next-task";
import { withUsedFrames } from "../../analysis/call-tree";
import { encodeReport } from "../../report/link";
import type { Report } from "../../report/schema";
import { loadStudy } from "../../studies/table";
import {
  encodeShort,
  FULL_LINK_CHARACTERS,
  SHORT_LINK_CHARACTERS,
  withWidestFrames,
} from "../links/prune";
import { shareable, type Length } from "../links/share";
import type { View } from "../view/view";
import { MOST_CHANGES } from "./changes";
import { namesOnScreen, stacksOnScreen, withFunctions } from "./on-screen";

/** The functions that a link keeps beyond its own lists, and the stacks that it first tries to keep. */
const MOST = {
  full: { functions: 400, stacks: 2000 },
  short: { functions: MOST_CHANGES + 1, stacks: 200 },
};
/** Functions make way once there are fewer stacks than this many for each. */
const STACKS_A_FUNCTION = 2;

/** The sides as a saved file holds them: with all that a full link may reveal, and nothing pruned. */
export async function shareableSides(given: readonly Report[], view: View): Promise<Report[]> {
  const studies = await Promise.all(given.map(({ study }) => loadStudy(study)));
  const cleared: Report[] = [];
  for (const [side, report] of given.entries()) {
    cleared.push(shareable(report, studies[side], "whole"));
    await nextTask();
  }
  const names = namesOnScreen(cleared, view).slice(0, MOST.full.functions);
  return cleared.map((report, side) => shareable(withFunctions(report, names), studies[side]));
}

async function joined(parts: readonly Promise<string>[]): Promise<string> {
  return (await Promise.all(parts)).join("&");
}

/** The `report=…` parts of a permalink. A short one has a short link's room for each side. */
export async function comparisonFragment(
  given: readonly Report[],
  length: Length,
  view: View,
): Promise<string> {
  const sides = await shareableSides(given, view);
  if (length === "full") {
    for (const each of [sides, sides.map((side) => ({ ...side, lanes: [] }))]) {
      const fragment = await joined(each.map((side) => encodeReport(withUsedFrames(side))));
      if (fragment.length <= FULL_LINK_CHARACTERS) return fragment;
    }
  }
  const studies = await Promise.all(given.map(({ study }) => loadStudy(study)));
  const room = length === "full" ? FULL_LINK_CHARACTERS : SHORT_LINK_CHARACTERS * given.length;
  for (let most = MOST[length].stacks; ; most = Math.floor(most * 0.7)) {
    const stacks = stacksOnScreen(sides, studies[0], view, Math.max(1, most));
    const listed = Math.min(MOST[length].functions, 1 + Math.ceil(most / STACKS_A_FUNCTION));
    const fragment = await joined(
      sides.map((side, at) => {
        const compared = {
          functions: side.compared?.functions?.slice(0, listed),
          stacks: stacks[at],
        };
        // The tree itself now serves only for the other variants.
        const rows = side.variants.length > 0 ? most : Math.ceil(most / 20);
        const cut = { ...withWidestFrames({ ...side, lanes: [] }, rows), compared };
        if (length === "full" && most > 0) return encodeReport(cut);
        return encodeShort(
          shareable(cut, studies[at], "short"),
          studies[at].diagnose,
          {},
          Infinity,
        );
      }),
    );
    if (fragment.length <= room || most === 0) return fragment;
    await nextTask();
  }
}
