import { looksNumeric } from "../../io/looks-numeric";
import type { Recognise } from "../../session/identify";

export const recognise: Recognise = (file) =>
  file.kind === "hdf5" || looksNumeric(file) ? { role: "matrix", strength: "possible" } : null;
