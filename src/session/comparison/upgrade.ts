/** The first release named a comparison's curve and frame by their rows. Its links still open. */
import { overlaidCurves } from "../../analysis/compare/compare";
import type { Report } from "../../report/schema";
import type { Study } from "../../studies/study";
import { upgradeView } from "../view/upgrade";
import type { View } from "../view/view";
import { orderOf, pairOf } from "./sides";
import { byNameAlone } from "./stacks";

export function upgradeComparisonView(
  given: readonly Report[],
  study: Study,
  { zoom, frame, curve, ...kept }: View & Partial<Record<"zoom" | "frame" | "curve", string>>,
): View {
  const drawn = pairOf(given, kept)[kept.widths === "before" ? 0 : 1];
  const ordered = orderOf(given, kept).map((place) => given[place]);
  const ofFlame = (): View => {
    const results = { ...drawn, answer: undefined, frames: drawn.frames.map(byNameAlone) };
    const view = upgradeView({ results, study }, { zoom, frame, libraries: "shown" });
    return { ...view, libraries: "" };
  };
  return {
    ...kept,
    ...((zoom || frame) && ofFlame()),
    ...(curve && { overlay: overlaidCurves(ordered, [])[Number(curve)]?.id }),
  };
}
