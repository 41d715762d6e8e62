import type { ReactNode } from "react";
import { Card } from "../../../widgets/Card";
import type { PanelProps } from "../../../widgets/panel";
import { SectionView } from "../../../widgets/SectionView";
import type { Answer } from "../answer";
import { usageSection } from "../sections";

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
