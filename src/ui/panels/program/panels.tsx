import type { ReactNode } from "react";
import { answerSection } from "../../../domains/python/text";
import type { Parts } from "../../../studies/program/study";
import { SectionView } from "../../kit/SectionView";
import type { PanelProps, StudyPanel } from "../props";

function Answer({ answer }: PanelProps<Parts>): ReactNode {
  return <SectionView section={answerSection(answer)} />;
}

export const PANELS: StudyPanel<Parts>[] = [
  { id: "answer", title: "The whole run", region: "right", Content: Answer },
];
export const EXPECTED = ["flame", "functions", "answer"];
