import type { ReactNode } from "react";
import { Card } from "../../../widgets/Card";
import type { PanelProps, QuestionProps } from "../../../widgets/panel";
import type { Answer } from "../../training/answer";
import styles from "../../training/panel/panel.module.css";
import { TrainingCard } from "../../training/panel/TrainingCard";
import type { Offer } from "../schemas";
import { study } from "../study";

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
