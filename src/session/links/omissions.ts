import { formatAmount, plural } from "../../report/format";
import { flameOf } from "../view/flame";
import { parseSelection, rowOfStack } from "../view/selection";
import type { Source } from "../view/source";
import { parseStretch, type View } from "../view/view";

/** What a link had no room for. Its sender and its recipient are told the same. */
export function omissionsOf(source: Source, view: View): string[] {
  const { results, study } = source;
  // The first release did not count the lanes that it left out.
  const { shortLink, narrowestFrame, lanes = results.frames.length } = results.pruned;
  const { flame: drawn, functions: table } = results.onScreen ?? {};
  const selection = parseSelection(view.select);
  const flame = selection?.kind === "stack" && flameOf(source, view);
  const isUndrawn =
    flame && flame.tracks.every((track) => rowOfStack(track, flame.frames, selection.key) < 0);
  return [
    shortLink && lanes > 0 && "The timeline is left out.",
    shortLink && parseStretch(view.range) && "Of the range, only what was on the screen is kept.",
    shortLink &&
      narrowestFrame !== undefined &&
      `Frames under ${formatAmount(narrowestFrame, results.unit)} may be left out of the flame graph.`,
    shortLink &&
      narrowestFrame === undefined &&
      drawn?.isCut &&
      "Narrow frames are left out of the flame graph.",
    shortLink &&
      table &&
      table.rows.length < table.count &&
      `The table has only ${table.rows.length} of its ${plural(table.count, "function")}.`,
    isUndrawn &&
      results.onScreen?.selected &&
      "The selected frame's figures are kept, but not its place in the flame graph.",
    ...(results.answer ? (study.omissions?.(results.answer, view) ?? []) : []),
  ].filter((omission) => typeof omission === "string");
}
