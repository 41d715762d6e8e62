import type { ReactNode } from "react";
import type { Answer } from "../../../studies/matmul/answer";
import { study } from "../../../studies/matmul/study";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import type { PanelProps } from "../props";

export function Panel({ report }: PanelProps): ReactNode {
  return (
    <Card id="answer" title="The product">
      <SectionView section={study.present(report.answer as Answer)} />
    </Card>
  );
}
