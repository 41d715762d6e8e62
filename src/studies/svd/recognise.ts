import { confidenceInNumbers, looksNumeric } from "../../io/looks-numeric";
import type { Recognise } from "../runner";

export const recognise: Recognise = (file) =>
  file.kind === "hdf5" || looksNumeric(file)
    ? { role: "matrix", confidence: confidenceInNumbers(file) }
    : null;
