import type { ReactNode } from "react";
import type { Question as Asked } from "../../engine/events";
import type { Results } from "../../report/schema";
import { Card } from "../kit/Card";
import { SectionView } from "../kit/SectionView";
import { dismiss, present, rerun } from "../state/open";
import styles from "./dashboard.module.css";
import { useStudy } from "./useStudy";

/** A choice that a run needs, above what it could tell without it. */
export function Question({ results, question }: { results: Results; question: Asked }): ReactNode {
  const { study, panels } = useStudy(results.study);
  return (
    <div className={styles.question}>
      <button type="button" onClick={dismiss}>
        Dismiss
      </button>
      {panels.QuestionPanel ? (
        <panels.QuestionPanel question={question} rerun={rerun} present={present} />
      ) : (
        <p>{question.message}</p>
      )}
      {results.answer && (
        <Card id="answer" title="The file">
          <SectionView section={study.present(results.answer)} />
        </Card>
      )}
    </div>
  );
}
