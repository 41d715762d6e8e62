import { agreementFigure, bestGain, speedUpFigures } from "../../analysis/verdict";
import { formatCount } from "../../report/format";
import type { StudyParts } from "../../report/schema";
import { isOwnInput, type Summary } from "../summary";
import type { Shapes } from "./schemas";

const formatCondition = (condition: number): string =>
  condition < 1e5 ? formatCount(condition) : condition.toExponential(1);

export const summary: Summary<StudyParts & { input: Shapes["input"]; answer: Shapes["answer"] }> = {
  yours: { rules: ["full-matrices", "ill-conditioned"] },
  lead(results) {
    const { input, answer } = results;
    if (!isOwnInput(results) || !input || input.random || !answer) return undefined;
    const { rank, condition } = answer;
    const gain = bestGain(results);
    return {
      headline: condition
        ? `Your matrix has full rank, and a condition number of about ${formatCondition(condition)}`
        : `Your matrix has rank ${formatCount(rank)} of ${formatCount(Math.min(input.rows, input.columns))}`,
      support: gain && `Of whyslow's own SVDs, ${gain}`,
    };
  },
  figures: (results) => [
    results.answer && { value: formatCount(results.answer.rank), label: "rank" },
    ...speedUpFigures(results),
    agreementFigure(results),
  ],
};
