import type { ReactNode } from "react";
import type { Answer } from "../../../domains/training/answer";
import type { Params } from "../../../studies/cnn/schemas";
import { study } from "../../../studies/cnn/study";
import type { PanelProps } from "../props";
import { TrainingCard } from "../training/TrainingCard";

export function Panel({ report }: PanelProps): ReactNode {
  const answer = report.answer as Answer;
  const axis = { title: "Epoch", steps: answer.plannedSteps / (report.params as Params).epochs };
  return (
    <TrainingCard answer={answer} section={study.present(answer)} axis={axis} heldOutName="Dev" />
  );
}
