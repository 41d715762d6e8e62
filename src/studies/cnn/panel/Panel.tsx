import type { ReactNode } from "react";
import type { PanelProps } from "../../../widgets/panel";
import type { Answer } from "../../training/answer";
import { TrainingCard } from "../../training/panel/TrainingCard";
import type { Params } from "../schemas";
import { study } from "../study";

export function Panel({ report }: PanelProps): ReactNode {
  const answer = report.answer as Answer;
  const axis = { title: "Epoch", steps: answer.plannedSteps / (report.params as Params).epochs };
  return (
    <TrainingCard answer={answer} section={study.present(answer)} axis={axis} heldOutName="Dev" />
  );
}
