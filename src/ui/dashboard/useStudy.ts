import { use } from "react";
import type { Study } from "../../studies/study";
import { loadStudy, studyId } from "../../studies/table";
import type { StudyPanels } from "../panels/props";
import { STUDY_PANELS } from "../panels/registry";

interface StudyInPage {
  study: Study;
  panels: StudyPanels;
}

const loading = new Map<string, Promise<StudyInPage>>();

async function load(id: string): Promise<StudyInPage> {
  const [study, panels] = await Promise.all([loadStudy(id), STUDY_PANELS[studyId(id)]()]);
  return { study, panels };
}

/** Suspends until the study and its panels have loaded. */
export function useStudy(id: string): StudyInPage {
  const promise = loading.get(id) ?? load(id);
  loading.set(id, promise);
  return use(promise);
}
