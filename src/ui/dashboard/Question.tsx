import type { ReactNode } from "react";
import type { Question as Asked } from "../../engine/events";
import type { Results } from "../../report/schema";
import { Card } from "../kit/Card";
import { SectionView } from "../kit/SectionView";
import { dismiss, present, rerun } from "../state/open";
import { usePage } from "../state/page";
import styles from "./dashboard.module.css";
import { useStudy } from "./useStudy";

/** A choice that a run needs, above what it could tell without it. */
export function Question({ results, question }: { results: Results; question: Asked }): ReactNode {
  const { study, panels } = useStudy(results.study);
  const hasReport = usePage((state) => state.shown !== null);
  return (
    <div className={styles.question}>
      <div className={styles.dismiss}>
        {hasReport && <small>Your Report is kept, and returns if you dismiss this.</small>}
        <button type="button" onClick={dismiss}>
          Dismiss
        </button>
      </div>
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
