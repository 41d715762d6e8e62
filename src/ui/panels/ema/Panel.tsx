import type { ReactNode } from "react";
import type { Answer } from "../../../studies/ema/answer";
import { answerSection } from "../../../studies/ema/study";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import { PlacementCard } from "../gpu/PlacementCard";
import type { PanelProps } from "../props";

export function Panel({ report }: PanelProps): ReactNode {
  const answer = report.answer as Answer;
  return (
    <>
      <PlacementCard report={report} checks={answer.checks} />
      <Card id="answer" title="The averages">
        <SectionView section={answerSection(answer)} />
      </Card>
    </>
  );
}
