import type { ReactNode } from "react";
import type { Answer } from "../../../domains/training/answer";
import type { Offer } from "../../../studies/bert/schemas";
import { study } from "../../../studies/bert/study";
import { Card } from "../../kit/Card";
import type { PanelProps, QuestionProps } from "../props";
import styles from "../training/panel.module.css";
import { TrainingCard } from "../training/TrainingCard";

export function Panel({ report }: PanelProps): ReactNode {
  const answer = report.answer as Answer;
  const axis = { title: "Step", steps: 1 };
  return (
    <TrainingCard
      answer={answer}
      section={study.present(answer)}
      axis={axis}
      heldOutName="Held out"
    />
  );
}

export function QuestionPanel({ question, rerun }: QuestionProps): ReactNode {
  const { smaller, fitsMemory } = question.detail as Offer;
  return (
    <Card id="question" title={smaller ? "This model is too large" : "Now add the rest"}>
      <p>{question.message}</p>
      {smaller && (
        <div className={styles.choices}>
          <button type="button" onClick={() => rerun({ settings: { size: "scaled-down" } })}>
            Train {smaller}
          </button>
          {fitsMemory && (
            <button type="button" onClick={() => rerun({ settings: { size: "as-given" } })}>
              Train it as given
            </button>
          )}
        </div>
      )}
    </Card>
  );
}
