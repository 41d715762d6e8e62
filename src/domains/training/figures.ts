import { speedUpFigures, type Figure } from "../../analysis/verdict";
import { formatPercent, formatSeconds } from "../../report/format";
import type { Results, StudyParts } from "../../report/schema";
import type { Answer } from "./answer";
import { formatAccuracy } from "./tables";

export function trainingFigures(results: Results<StudyParts & { answer: Answer }>): Figure[] {
  if (!results.answer) return speedUpFigures(results);
  const { matrix, heldOut, seconds, steps, plannedSteps } = results.answer;
  const share = Math.min(0.99, matrix.matrixSeconds / matrix.seconds);
  return [
    { value: formatPercent(share), label: "in matrix products" },
    ...speedUpFigures(results).slice(2),
    { value: formatSeconds(seconds), label: steps < plannedSteps ? "training so far" : "to train" },
    { value: formatAccuracy(heldOut[heldOut.length - 1].accuracy), label: "held-out accuracy" },
  ];
}
