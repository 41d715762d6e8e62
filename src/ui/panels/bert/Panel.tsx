import type { ReactNode } from "react";
import type { Offer } from "../../../studies/bert/schemas";
import { study, type Parts } from "../../../studies/bert/study";
import { Card } from "../../kit/Card";
import type { PanelProps, QuestionProps } from "../props";
import styles from "../training/panel.module.css";
import { TrainingCard } from "../training/TrainingCard";

export function Panel({ answer }: PanelProps<Parts>): ReactNode {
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

export function QuestionPanel({ question, rerun }: QuestionProps<Offer>): ReactNode {
  const { smaller, fitsMemory } = question.detail;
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
