import type { ReactNode } from "react";
import type { Check } from "../../analysis/placement";
import type { Section } from "../../document/model";
import { Card } from "../kit/Card";
import { SectionView } from "../kit/SectionView";
import { PlacementCard } from "./gpu/PlacementCard";
import type { CardProps } from "./props";

type Panel<Answer> = (props: CardProps & { answer: Answer }) => ReactNode;

/** The panel of a study whose answer is only words and tables. */
export function answerPanel<Answer>(
  title: string,
  present: (answer: Answer) => Section,
): Panel<Answer> {
  return ({ answer }) => (
    <Card id="answer" title={title}>
      <SectionView section={present(answer)} />
    </Card>
  );
}

/** The same, below a card that shows where each step of each variant ran. */
export function placementPanel<Answer extends { checks: Check[] }>(
  title: string,
  present: (answer: Answer) => Section,
): Panel<Answer> {
  const AnswerCard = answerPanel(title, present);
  return ({ answer, ...props }) => (
    <>
      <PlacementCard results={props.results} checks={answer.checks} chosen={props.chosen} />
      <AnswerCard {...props} answer={answer} />
    </>
  );
}
