import {
  confidenceInNumbers,
  firstHeadings,
  looksNumeric,
  RESPONSE_HEADING,
} from "../../io/looks-numeric";
import type { Recognise } from "../runner";

export const recognise: Recognise = (file) => {
  if (file.kind !== "hdf5" && !looksNumeric(file)) return null;
  const named = firstHeadings(file).some((name) => RESPONSE_HEADING.test(name));
  return { role: "table", confidence: confidenceInNumbers(file, named) };
};
