import { STARTS_WITH_DATE } from "../../domains/series/dates";
import {
  confidenceInNumbers,
  firstHeadings,
  looksNumeric,
  TIME_HEADING,
} from "../../io/looks-numeric";
import type { Recognise } from "../runner";

export const recognise: Recognise = (file) => {
  if (file.kind !== "hdf5" && !looksNumeric(file)) return null;
  const dated =
    file.kind === "text" &&
    (TIME_HEADING.test(firstHeadings(file)[0] ?? "") || STARTS_WITH_DATE.test(file.text));
  return { role: "series", confidence: confidenceInNumbers(file, dated) };
};
