import type { Check } from "../../analysis/placement";
import type { RunParts } from "../../engine/events";
import { SectionView } from "../kit/SectionView";
import { Placements } from "./gpu/Placements";
import type { StudyPanel } from "./props";

/** The panel of an answer that is only words and tables. */
export function answerPanel<Parts extends RunParts>(title: string): StudyPanel<Parts> {
  return {
    id: "answer",
    title,
    region: "right",
    Content: ({ source, answer }) => <SectionView section={source.study.present(answer)} />,
  };
}

/** Where each step of each variant ran. */
export const PLACEMENT_PANEL: StudyPanel<RunParts & { answer: { checks: Check[] } }> = {
  id: "placement",
  title: "Host and device",
  region: "main",
  shows: ({ answer }) => answer.checks.some(({ steps }) => steps),
  Content: ({ results, answer, chosen }) => (
    <Placements results={results} checks={answer.checks} chosen={chosen} />
  ),
};
