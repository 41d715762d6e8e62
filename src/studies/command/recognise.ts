import { confidenceInTimes } from "../../domains/timings/evidence";
import type { Recognise } from "../runner";

export const recognise: Recognise = ({ kind, text }) => {
  const confidence = (kind === "text" || kind === "json") && confidenceInTimes(text);
  return confidence ? { role: "table of times", confidence } : null;
};
