import { formatOf } from "../../domains/profiles/importers";
import type { Recognise } from "../runner";

export const recognise: Recognise = (file) => {
  const format = formatOf(file);
  if (!format) return null;
  return { role: "profile", confidence: format === "folded" ? "likely" : "certain" };
};
