import type { ReactNode } from "react";
import { bertSection } from "../../../domains/training/tables";
import type { Parts } from "../../../studies/bert/study";
import { Card } from "../../kit/Card";
import { BENCHMARK_PANELS, type PanelProps, type QuestionProps, type StudyPanel } from "../props";
import styles from "../training/panel.module.css";
import { TrainingCard } from "../training/TrainingCard";

function Answer({ answer }: PanelProps<Parts>): ReactNode {
  const axis = { title: "Step", steps: 1 };
  return (
    <TrainingCard
      answer={answer}
      section={bertSection(answer)}
      axis={axis}
      heldOutName="Held out"
    />
  );
}

export function QuestionPanel({ question, rerun }: QuestionProps<Parts["question"]>): ReactNode {
  const smaller = question.detail;
  return (
    <Card id="question" title={smaller ? "This model is too large" : "Now add the rest"}>
      <p>{question.message}</p>
      {smaller && (
        <div className={styles.choices}>
          <button type="button" onClick={() => rerun({ settings: { size: "scaled-down" } })}>
            Train {smaller.shape}
          </button>
          {smaller.givenFitsMemory && (
            <button type="button" onClick={() => rerun({ settings: { size: "as-given" } })}>
              Train it as given
            </button>
          )}
        </div>
      )}
    </Card>
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  { id: "answer", title: "The training", region: "right", Content: Answer },
];
export const EXPECTED = BENCHMARK_PANELS;
