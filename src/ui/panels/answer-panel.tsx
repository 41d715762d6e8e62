import type { ReactNode } from "react";
import type { Placed } from "../../analysis/placement";
import { PLACEMENT_CAPTIONS } from "../../document/tables/placement";
import type { RunParts } from "../../engine/events";
import { SectionView } from "../kit/SectionView";
import { Placements } from "./gpu/Placements";
import type { PanelProps, StudyPanel } from "./props";

/** A study's answer in words and tables, less the one that the page draws as “Host and device”. */
export function AnswerView({ source, answer }: Pick<PanelProps, "source" | "answer">): ReactNode {
  const section = source.study.present(answer);
  const drawn = Object.values(PLACEMENT_CAPTIONS);
  const tables = section.tables.filter(({ caption }) => !drawn.includes(caption));
  return <SectionView section={{ ...section, tables }} />;
}

export function answerPanel<Parts extends RunParts>(title: string): StudyPanel<Parts> {
  return { id: "answer", title, region: "right", Content: AnswerView };
}

/** Where each step of each variant ran. */
export const PLACEMENT_PANEL: StudyPanel<RunParts & { answer: Placed }> = {
  id: "placement",
  title: "Host and device",
  region: "main",
  showsVariants: true,
  canCome: ({ machine }) => Boolean(machine.gpu),
  shows: ({ answer }) => (answer.predicted ?? answer.checks).some(({ steps }) => steps),
  Content: ({ results, answer, chosen }) => (
    <Placements results={results} answer={answer} chosen={chosen} />
  ),
};
