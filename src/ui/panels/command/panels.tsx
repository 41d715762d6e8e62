import type { ReactNode } from "react";
import { usageSection } from "../../../domains/timings/sections";
import type { Parts } from "../../../studies/command/study";
import { SectionView } from "../../kit/SectionView";
import { type PanelProps, type StudyPanel } from "../props";

function Answer({ answer }: PanelProps<Parts>): ReactNode {
  const section = usageSection(answer);
  return (
    section.tables.length > 0 && (
      <>
        <SectionView section={section} />
      </>
    )
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  {
    id: "answer",
    title: "Cores and memory",
    region: "right",
    shows: ({ answer }) => usageSection(answer).tables.length > 0,
    Content: Answer,
  },
];
export const EXPECTED: string[] = [];
