import { agreementFigure, speedUpFigures } from "../../analysis/verdict";
import { formatCount } from "../../report/format";
import type { StudyParts } from "../../report/schema";
import type { Summary } from "../summary";
import type { Shapes } from "./schemas";

export const summary: Summary<StudyParts & { answer: Shapes["answer"] }> = {
  yours: "all",
  figures: (results) => [
    ...speedUpFigures(results),
    agreementFigure(results),
    results.variants.length > 0 && { value: String(results.variants.length), label: "variants" },
    results.answer && { value: formatCount(results.answer.values), label: "values returned" },
  ],
};
