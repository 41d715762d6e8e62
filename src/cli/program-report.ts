import type { Recording } from "../domains/python/recording";
import type { Report } from "../report/schema";
import { createReport } from "../session/create-report";
import { STUDIES } from "../studies/table";

export async function programReport(recording: Recording, label?: string): Promise<Report> {
  // Loaded only now, so that the program starts at once.
  const [{ summarise }, { study }] = await Promise.all([
    import("../domains/python/summarise"),
    STUDIES.program.load(),
  ]);
  const { trace, fullTrace: _, ...results } = summarise(recording);
  return createReport(study, {
    label,
    params: {},
    variants: [],
    scaling: [],
    ...results,
    ...trace,
  });
}
