import { parsedFrame } from "../../../analysis/library";
import type { Evidence } from "../answer";
import type { Profile } from "../profile";

const PYTHON_FILE = /\.py[xw]?$|^<(frozen |ipython|string>|stdin>)/;
const PYTHON_NAME = /^[<{](built-in |method |module>)|^(aten::|ProfilerStep|enumerate\(DataLoader)/;

const ENDINGS = [
  ["R", /\.[Rr]$/],
  ["Julia", /\.jl$/],
  ["JavaScript", /\.[cm]?[jt]sx?$|^node:/],
] as const;

/** Python's advice is given only where something shows Python. */
export function languageOf({ language, frames, details }: Profile): Evidence["language"] {
  if (language) return language === "Python" ? undefined : language;
  // Their rules name no language.
  if (details.jobs || details.blocks) return undefined;
  const parsed = frames.map(parsedFrame);
  if (
    details.gpu ||
    parsed.some(({ name, file = "" }) => PYTHON_FILE.test(file) || PYTHON_NAME.test(name))
  )
    return undefined;
  return (
    ENDINGS.find(([, ending]) => parsed.some(({ file = "" }) => ending.test(file)))?.[0] ?? "other"
  );
}
