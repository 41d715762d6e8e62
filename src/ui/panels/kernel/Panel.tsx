import type { ReactNode } from "react";
import { answerSection, type Parts } from "../../../studies/kernel/study";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import { PlacementCard } from "../gpu/PlacementCard";
import type { PanelProps } from "../props";

export { QuestionPanel } from "./QuestionPanel";

export function Panel({ results, answer, chosen }: PanelProps<Parts>): ReactNode {
  return (
    <>
      <PlacementCard results={results} checks={answer.checks} chosen={chosen} />
      <Card id="answer" title="The answers">
        <SectionView section={answerSection(answer)} />
      </Card>
    </>
  );
}
