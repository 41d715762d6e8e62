import type { ReactNode } from "react";
import { Card } from "../../../widgets/Card";
import { download } from "../../../widgets/download";
import type { PanelProps } from "../../../widgets/panel";
import { SectionView } from "../../../widgets/SectionView";
import { Segmented } from "../../../widgets/Segmented";
import { useViewChoice } from "../../../widgets/view";
import type { Answer, Derived } from "../answer";
import { answerTsv } from "../exports";
import { answerSection } from "../tables";

export { QuestionPanel } from "./QuestionPanel";

export function Panel({ report }: PanelProps): ReactNode {
  const computed = report.answer as Answer;
  const { trios_other_derived: others } = computed;
  const choices: Derived[] =
    computed.derived === "as-given" ? ["as-given", "outgroup"] : ["outgroup", "as-given"];
  const [derived, setDerived] = useViewChoice("derived", choices);
  const answer =
    others && derived !== computed.derived ? { ...computed, derived, trios: others } : computed;
  const hasStatistics = answer.trios.length > 0;

  const controls = hasStatistics && (
    <>
      {others && (
        <>
          <small>Derived allele</small>
          <Segmented<Derived>
            label="Derived allele"
            options={{ outgroup: "By the outgroup", "as-given": "As given" }}
            value={derived}
            onChange={setDerived}
          />
        </>
      )}
      <button
        type="button"
        onClick={() =>
          download("whyslow-statistics.tsv", answerTsv(answer), "text/tab-separated-values")
        }
      >
        Download TSV
      </button>
    </>
  );
  return (
    <Card id="answer" title={hasStatistics ? "The statistics" : "The file"} controls={controls}>
      <SectionView section={answerSection(answer)} />
    </Card>
  );
}
