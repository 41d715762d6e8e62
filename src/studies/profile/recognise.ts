import type { Recognise } from "../claims";
import { formatOf } from "./formats";

export const recognise: Recognise = (file) => {
  const format = formatOf(file);
  return format && { role: "profile", strength: format === "folded" ? "likely" : "certain" };
};
