import { formatOf } from "../../domains/profiles/formats";
import type { Recognise } from "../../session/identify";

export const recognise: Recognise = (file) => {
  const format = formatOf(file);
  return format && { role: "profile", strength: format === "folded" ? "likely" : "certain" };
};
