import type { ReactNode } from "react";
import { answerSection } from "../../../domains/python/text";
import type { Results } from "../../../report/schema";
import type { Parts } from "../../../studies/program/study";
import { SectionView } from "../../kit/SectionView";
import type { PanelProps, Region, StudyPanel } from "../props";
import { AttemptsPanel } from "./AttemptsPanel";
import { PatchPanel, SuggestionPanel, untried } from "./PatchPanel";

export { findingParts } from "./finding-parts";

/** Its table of lines is the source panel's job here. */
function Answer({ answer }: PanelProps<Parts>): ReactNode {
  return <SectionView section={{ ...answerSection(answer), tables: [] }} />;
}

export const PANELS: StudyPanel<Parts>[] = [
  {
    id: "patch",
    title: "Patch",
    region: "right",
    fills: true,
    shows: ({ answer }) => Boolean(answer.patch),
    Content: PatchPanel,
  },
  {
    id: "suggestion",
    title: "Rewrite",
    region: "right",
    fills: true,
    shows: ({ answer }) => untried(answer).some(({ diff }) => diff),
    Content: SuggestionPanel,
  },
  {
    id: "attempts",
    title: "Fixes tried",
    region: "right",
    shows: ({ answer }) => Boolean(answer.fixes?.length),
    Content: AttemptsPanel,
  },
  { id: "answer", title: "The run", region: "main", Content: Answer },
];
export const EXPECTED = ["flame", "functions", "timeline", "source", "answer"];

/** Before and after need the timeline's room. The verdict has their times, from paired rounds. */
export function regionsOf({ variants }: Results): Partial<Record<string, Region | null>> {
  return variants.length > 0 ? { timeline: "main", workloads: null } : {};
}
