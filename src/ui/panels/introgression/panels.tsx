import type { ReactNode } from "react";
import { answerSection, hasManyTrios } from "../../../domains/genetics/present";
import type { Parts } from "../../../studies/introgression/study";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import { BENCHMARK_PANELS, type PanelProps, type StudyPanel } from "../props";
import { StatisticsCard } from "./StatisticsCard";
import { TriosCard } from "./TriosCard";
import { useChoice } from "./useChoice";
import { useShown } from "./useShown";
import { WindowsCard } from "./WindowsCard";

export { QuestionPanel } from "./QuestionPanel";

function Statistics({
  answer,
  detail: counts,
  live,
  rerun,
  startWorker,
}: PanelProps<Parts>): ReactNode {
  const choice = useChoice(answer, counts);
  const shown = useShown(answer, choice, counts, startWorker);
  const props = { answer, choice, shown, counts, rerun };
  return (
    <>
      {hasManyTrios(answer) && <TriosCard {...props} withCharts={!live} />}
      <StatisticsCard {...props} />
      {!live && <WindowsCard {...props} />}
    </>
  );
}

function Answer(props: PanelProps<Parts>): ReactNode {
  const { answer } = props;
  if (answer.trios.length > 0) return <Statistics {...props} />;
  return (
    <Card id="answer" title="The file">
      <SectionView section={answerSection(answer)} />
    </Card>
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  { id: "answer", title: "Gene flow", region: "right", Content: Answer },
];
export const EXPECTED = [...BENCHMARK_PANELS, "scaling"];
