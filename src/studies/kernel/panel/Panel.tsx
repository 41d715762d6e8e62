import type { ReactNode } from "react";
import { Card } from "../../../widgets/Card";
import type { PanelProps } from "../../../widgets/panel";
import { PlacementCard } from "../../../widgets/PlacementCard";
import { SectionView } from "../../../widgets/SectionView";
import type { Answer } from "../answer";
import { answerSection } from "../study";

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
