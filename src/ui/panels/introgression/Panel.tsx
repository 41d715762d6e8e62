import type { ReactNode } from "react";
import type { Answer } from "../../../domains/genetics/answer";
import type { Detail } from "../../../domains/genetics/explorer";
import { answerSection, testsMany } from "../../../domains/genetics/tables";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import type { PanelProps } from "../props";
import { StatisticsCard } from "./StatisticsCard";
import { TriosCard } from "./TriosCard";
import { useChoice } from "./useChoice";
import { useShown } from "./useShown";
import { WindowsCard } from "./WindowsCard";

export { QuestionPanel } from "./QuestionPanel";

function Statistics({ report, detail, live, rerun, startWorker }: PanelProps): ReactNode {
  const answer = report.answer as Answer;
  const counts = detail as Detail | undefined;
  const choice = useChoice(answer, counts);
  const shown = useShown(answer, choice, counts, startWorker);
  const props = { answer, choice, shown, counts, rerun };
  return (
    <>
      {testsMany(answer) && <TriosCard {...props} withCharts={!live} />}
      <StatisticsCard {...props} />
      {!live && <WindowsCard {...props} />}
    </>
  );
}

export function Panel(props: PanelProps): ReactNode {
  const answer = props.report.answer as Answer;
  if (answer.trios.length > 0) return <Statistics {...props} />;
  return (
    <Card id="answer" title="The file">
      <SectionView section={answerSection(answer)} />
    </Card>
  );
}
