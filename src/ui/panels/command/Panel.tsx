import type { ReactNode } from "react";
import { usageSection } from "../../../domains/timings/sections";
import type { Parts } from "../../../studies/command/study";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import type { PanelProps } from "../props";

export function Panel({ answer }: PanelProps<Parts>): ReactNode {
  const section = usageSection(answer);
  return (
    section.tables.length > 0 && (
      <Card id="answer" title="Cores and memory">
        <SectionView section={section} />
      </Card>
    )
  );
}
