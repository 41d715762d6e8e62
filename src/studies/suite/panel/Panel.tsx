import type { ReactNode } from "react";
import { Card } from "../../../widgets/Card";
import type { PanelProps } from "../../../widgets/panel";
import { SectionView } from "../../../widgets/SectionView";
import type { Answer } from "../answer";
import { study } from "../study";

export function Panel({ report }: PanelProps): ReactNode {
  return (
    <Card id="answer" title="The workloads">
      <SectionView section={study.present(report.answer as Answer)} />
    </Card>
  );
}
