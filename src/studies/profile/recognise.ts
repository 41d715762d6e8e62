import { formatOf } from "../../domains/profiles/formats";
import type { Recognise } from "../runner";

export const recognise: Recognise = (file) => {
  const format = formatOf(file);
  return format && { role: "profile", confidence: format === "folded" ? "likely" : "certain" };
};
