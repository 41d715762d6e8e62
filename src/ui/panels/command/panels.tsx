import { usageSection } from "../../../domains/timings/sections";
import type { Parts } from "../../../studies/command/study";
import { SectionView } from "../../kit/SectionView";
import type { StudyPanel } from "../props";

export const PANELS: StudyPanel<Parts>[] = [
  {
    id: "answer",
    title: "Cores and memory",
    region: "right",
    shows: ({ answer }) => usageSection(answer).tables.length > 0,
    Content: ({ answer }) => <SectionView section={usageSection(answer)} />,
  },
];
export const EXPECTED: string[] = [];
export const LEADS = "scaling";
