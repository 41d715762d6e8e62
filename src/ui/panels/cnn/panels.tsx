import type { ReactNode } from "react";
import { cnnSection } from "../../../domains/training/tables";
import type { Parts } from "../../../studies/cnn/study";
import { BENCHMARK_PANELS, type PanelProps, type StudyPanel } from "../props";
import { TrainingCard } from "../training/TrainingCard";

function Answer({ results, answer }: PanelProps<Parts>): ReactNode {
  const axis = { title: "Epoch", steps: answer.plannedSteps / results.params.epochs };
  return (
    <TrainingCard answer={answer} section={cnnSection(answer)} axis={axis} heldOutName="Dev" />
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  { id: "answer", title: "The training", region: "right", Content: Answer },
];
export const EXPECTED = BENCHMARK_PANELS;
