import { looksNumeric } from "../../io/looks-numeric";
import type { Recognise } from "../claims";

export const RESPONSE_NAME = /^(y|response|outcome|target)$/i;

export const recognise: Recognise = (file) => {
  if (file.kind !== "hdf5" && !looksNumeric(file)) return null;
  const header = /^[^#\r\n].*/m.exec(file.text)?.[0].split(/[\s,;|"]+/, 100) ?? [];
  const named = file.kind === "text" && header.some((name) => RESPONSE_NAME.test(name));
  return { role: "table", strength: named ? "likely" : "possible" };
};
