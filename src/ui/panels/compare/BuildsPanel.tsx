import { useMemo, type ReactNode } from "react";
import { compareBuilds } from "../../../analysis/compare/compare";
import { methodNotes } from "../../../analysis/compare/verdicts";
import { Notes } from "../../kit/SectionView";
import type { ResultsProps } from "../props";
import { WorkloadsPanel } from "./WorkloadsPanel";

/** For a Report that timed several of the user's own commands or builds. */
export function BuildsPanel({ results }: ResultsProps): ReactNode {
  const comparison = useMemo(() => compareBuilds(results), [results]);
  return (
    <>
      <WorkloadsPanel comparison={comparison} />
      <Notes notes={methodNotes(comparison)} />
    </>
  );
}
