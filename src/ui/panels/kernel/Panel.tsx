import type { ReactNode } from "react";
import type { Answer } from "../../../studies/kernel/answer";
import { answerSection } from "../../../studies/kernel/study";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import { PlacementCard } from "../gpu/PlacementCard";
import type { PanelProps } from "../props";

export { QuestionPanel } from "./QuestionPanel";

export function Panel({ report }: PanelProps): ReactNode {
  const answer = report.answer as Answer;
  return (
    <>
      <PlacementCard report={report} checks={answer.checks} />
      <Card id="answer" title="The answers">
        <SectionView section={answerSection(answer)} />
      </Card>
    </>
  );
}
