import type { ReactNode } from "react";
import { study, type Parts } from "../../../studies/suite/study";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import type { PanelProps } from "../props";

export function Panel({ answer }: PanelProps<Parts>): ReactNode {
  return (
    <Card id="answer" title="The workloads">
      <SectionView section={study.present(answer)} />
    </Card>
  );
}
