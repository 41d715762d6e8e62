import { formatAmount } from "../../report/format";
import { flameOf } from "../view/flame";
import { parseSelection, rowOfStack } from "../view/selection";
import type { Source } from "../view/source";
import type { View } from "../view/view";

/** What a link had no room for. Its sender and its recipient are told the same. */
export function omissionsOf(source: Source, view: View): string[] {
  const { results, study } = source;
  const { shortLink, narrowestFrame } = results.pruned;
  const selection = parseSelection(view.select);
  const flame = selection?.kind === "stack" && flameOf(source, view);
  const isUndrawn =
    flame && flame.tracks.every((track) => rowOfStack(track, flame.frames, selection.key) < 0);
  return [
    shortLink && results.frames.length > 0 && "The timeline is left out.",
    shortLink &&
      narrowestFrame !== undefined &&
      `Frames under ${formatAmount(narrowestFrame, results.unit)} may be left out of the flame graph.`,
    isUndrawn &&
      results.onScreen?.selected &&
      "The selected frame's figures are kept, but not its place in the flame graph.",
    ...(results.answer ? (study.omissions?.(results.answer, view) ?? []) : []),
  ].filter((omission) => typeof omission === "string");
}
