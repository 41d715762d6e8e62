import type { ReactNode } from "react";
import { answerSection, type Parts } from "../../../studies/glm/study";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import { PlacementCard } from "../gpu/PlacementCard";
import type { PanelProps } from "../props";

export function Panel({ results, answer, chosen }: PanelProps<Parts>): ReactNode {
  return (
    <>
      <PlacementCard results={results} checks={answer.checks} chosen={chosen} />
      <Card id="answer" title="The gradient">
        <SectionView section={answerSection(answer)} />
      </Card>
    </>
  );
}
