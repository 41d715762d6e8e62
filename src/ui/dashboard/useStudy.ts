import { use } from "react";
import type { Study } from "../../studies/study";
import { loadPart, loadStudy } from "../../studies/table";
import type { PanelModule } from "../panels/props";

export type StudyInPage = PanelModule & { study: Study };

const loading = new Map<string, Promise<StudyInPage>>();

async function load(id: string): Promise<StudyInPage> {
  const panels = import.meta.glob<PanelModule>("../panels/*/Panel.tsx");
  const [study, panel] = await Promise.all([loadStudy(id), loadPart(panels, id)]);
  return { ...panel, study };
}

/** Suspends until the study and its panel have loaded. */
export function useStudy(id: string): StudyInPage {
  const promise = loading.get(id) ?? load(id);
  loading.set(id, promise);
  return use(promise);
}
