import type { ReactNode } from "react";
import { cnnSection } from "../../../domains/training/tables";
import type { Parts } from "../../../studies/cnn/study";
import type { PanelProps } from "../props";
import { TrainingCard } from "../training/TrainingCard";

export function Panel({ results, answer }: PanelProps<Parts>): ReactNode {
  const axis = { title: "Epoch", steps: answer.plannedSteps / results.params.epochs };
  return (
    <TrainingCard answer={answer} section={cnnSection(answer)} axis={axis} heldOutName="Dev" />
  );
}
