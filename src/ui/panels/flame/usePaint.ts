import { useMemo } from "react";
import { librariesOf, placeOf } from "../../../analysis/library";
import { formatAmount } from "../../../report/format";
import type { Frame, Results } from "../../../report/schema";
import { useTheme } from "../../kit/theme";
import { useViewSetting } from "../../state/view";
import { colourOf } from "./colours";
import type { Paint } from "./draw";

export function usePaint(frames: readonly Frame[], unit?: Results["unit"]): Paint {
  const theme = useTheme();
  const [search] = useViewSetting("search");
  const names = useMemo(() => frames.map(({ name }) => name), [frames]);
  const places = useMemo(() => frames.map(placeOf), [frames]);
  const colours = useMemo(() => {
    // A trace without source files is nearly all operators, which grey would make hard to tell apart.
    const hasSources = frames.some(({ file }) => file);
    const libraries = librariesOf(frames);
    return names.map((name, frame) => colourOf(name, hasSources && libraries[frame] !== null));
  }, [frames, names]);
  return useMemo(() => {
    const wanted = search.trim().toLowerCase();
    const found = frames.flatMap(({ name, file = "" }, frame) =>
      `${name}\n${file}`.toLowerCase().includes(wanted) ? [frame] : [],
    );
    return {
      theme,
      names,
      colours,
      places,
      matches: wanted === "" ? null : new Set(found),
      formatAmount: (amount) => formatAmount(amount, unit),
    };
  }, [theme, search, frames, names, colours, places, unit]);
}
