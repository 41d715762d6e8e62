import type { ReactNode } from "react";
import type { Check } from "../../analysis/placement";
import { PLACEMENT_CAPTION } from "../../document/tables/placement";
import type { RunParts } from "../../engine/events";
import { SectionView } from "../kit/SectionView";
import { Placements } from "./gpu/Placements";
import type { PanelProps, StudyPanel } from "./props";

/** A study's answer in words and tables, less the one that the page draws as “Host and device”. */
export function AnswerView({ source, answer }: Pick<PanelProps, "source" | "answer">): ReactNode {
  const section = source.study.present(answer);
  const tables = section.tables.filter(({ caption }) => caption !== PLACEMENT_CAPTION);
  return <SectionView section={{ ...section, tables }} />;
}

export function answerPanel<Parts extends RunParts>(title: string): StudyPanel<Parts> {
  return { id: "answer", title, region: "right", Content: AnswerView };
}

/** Where each step of each variant ran. */
export const PLACEMENT_PANEL: StudyPanel<RunParts & { answer: { checks: Check[] } }> = {
  id: "placement",
  title: "Host and device",
  region: "main",
  showsVariants: true,
  canCome: ({ machine }) => Boolean(machine.gpu),
  shows: ({ answer }) => answer.checks.some(({ steps }) => steps),
  Content: ({ results, answer, chosen }) => (
    <Placements results={results} checks={answer.checks} chosen={chosen} />
  ),
};
