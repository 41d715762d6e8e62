import { useMemo } from "react";
import { formatSeconds } from "../../report/format";
import type { Frame } from "../../report/schema";
import { useTheme } from "../../widgets/theme";
import { useViewSetting } from "../../widgets/view";
import { colourOf } from "./colours";
import type { Paint } from "./draw";

export function usePaint(frames: readonly Frame[]): Paint {
  const theme = useTheme();
  const [search] = useViewSetting("search");
  const names = useMemo(() => frames.map(({ name }) => name), [frames]);
  const colours = useMemo(() => names.map(colourOf), [names]);
  return useMemo(() => {
    const wanted = search.trim().toLowerCase();
    const found = frames.flatMap(({ name, file = "" }, frame) =>
      `${name}\n${file}`.toLowerCase().includes(wanted) ? [frame] : [],
    );
    return {
      theme,
      names,
      colours,
      matches: wanted === "" ? null : new Set(found),
      formatAmount: formatSeconds,
    };
  }, [theme, search, frames, names, colours]);
}
