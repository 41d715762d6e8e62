import { confidenceInNumbers, looksNumeric, npyTypeOf } from "../../io/looks-numeric";
import type { Recognise } from "../runner";

export const recognise: Recognise = (file) => {
  if (file.kind !== "hdf5" && !looksNumeric(file)) return null;
  // An array of one dimension is more likely a series.
  const isMatrix = npyTypeOf(file)?.startsWith("f") && /'shape': *\(\d+, *\d/.test(file.text);
  return { role: "matrix", confidence: confidenceInNumbers(file, isMatrix), many: true };
};
