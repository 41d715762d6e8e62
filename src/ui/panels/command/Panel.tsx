import type { ReactNode } from "react";
import type { Answer } from "../../../domains/timings/answer";
import { usageSection } from "../../../domains/timings/sections";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import type { PanelProps } from "../props";

export function Panel({ report }: PanelProps): ReactNode {
  const section = usageSection(report.answer as Answer);
  return (
    section.tables.length > 0 && (
      <Card id="answer" title="Cores and memory">
        <SectionView section={section} />
      </Card>
    )
  );
}
