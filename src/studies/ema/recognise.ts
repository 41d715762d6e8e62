import { looksNumeric } from "../../io/looks-numeric";
import type { Recognise } from "../claims";

const DATED_ROW = /^"?(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})\b/m;
const TIME_HEADER = /^\W*(date|datetime|time|timestamp)\W/i;

export const recognise: Recognise = (file) => {
  if (file.kind !== "hdf5" && !looksNumeric(file)) return null;
  const dated = file.kind === "text" && (TIME_HEADER.test(file.text) || DATED_ROW.test(file.text));
  return { role: "series", strength: dated ? "likely" : "possible" };
};
