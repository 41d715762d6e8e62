import { useMemo } from "react";
import { placeOf } from "../../../analysis/library";
import { formatAmount } from "../../../report/format";
import type { Frame, Results } from "../../../report/schema";
import { libraryFrames } from "../../../session/view/flame";
import { matcher } from "../../../session/view/functions";
import { keysOfFrames, parseSelection } from "../../../session/view/selection";
import { useTheme } from "../../kit/theme";
import { useView, useViewSetting } from "../../state/view";
import { colourOf } from "./colours";
import type { Paint } from "./draw";

function framesWhere(
  frames: readonly Frame[],
  holds: (frame: Frame, at: number) => boolean,
): Set<number> {
  return new Set(frames.flatMap((frame, at) => (holds(frame, at) ? [at] : [])));
}

/** Python calls the top level of every file `<module>`. A package's goes by its folder. */
function nameOf({ name, file }: Frame): string {
  if (name !== "<module>" || !file) return name;
  return `${name} ${placeOf({ name, file: file.replace(/[\\/]__init__\.py$/, "") })}`;
}

/** `found` are the frames that match the search. Without a search, the selected function stands out. */
export function usePaint(
  frames: readonly Frame[],
  unit?: Results["unit"],
): Paint & { found: ReadonlySet<number> | null } {
  const theme = useTheme();
  const [search] = useViewSetting("search");
  const chosen = useView(({ select }) => {
    const selection = parseSelection(select);
    return selection?.kind === "function" || selection?.kind === "line" ? selection.key : null;
  });
  const look = useMemo(() => {
    // A trace without source files is nearly all operators, which grey would make hard to tell apart.
    const inLibrary = frames.some(({ file }) => file) ? libraryFrames(frames) : [];
    return {
      names: frames.map(nameOf),
      places: frames.map(placeOf),
      colours: frames.map(({ name }, frame) => colourOf(name, inLibrary[frame])),
    };
  }, [frames]);
  const found = useMemo(() => {
    const matches = matcher(search);
    return matches && framesWhere(frames, matches);
  }, [frames, search]);
  return useMemo(() => {
    const own = chosen ? framesWhere(frames, (_, at) => keysOfFrames(frames)[at] === chosen) : null;
    return {
      ...look,
      theme,
      found,
      matches: found ?? (own?.size ? own : null),
      isTime: !unit,
      formatAmount: (amount) => formatAmount(amount, unit),
    };
  }, [theme, frames, look, found, chosen, unit]);
}
