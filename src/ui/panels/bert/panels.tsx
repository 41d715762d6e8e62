import type { ReactNode } from "react";
import type { Parts } from "../../../studies/bert/study";
import { Card } from "../../kit/Card";
import type { QuestionProps } from "../props";
import styles from "../training/panel.module.css";
import { trainingPanels } from "../training/panels";

export { EXPECTED } from "../training/panels";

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

export const PANELS = trainingPanels<Parts>("Held out", () => ({ title: "Step", steps: 1 }));
