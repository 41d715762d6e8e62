import { useMemo, type ReactNode } from "react";
import { compareBuilds } from "../../../analysis/compare/compare";
import type { ResultsProps } from "../props";
import { WorkloadsPanel } from "./WorkloadsPanel";

/** For a Report that timed several of the user's own commands or builds. */
export function BuildsPanel({ results }: ResultsProps): ReactNode {
  return <WorkloadsPanel comparison={useMemo(() => compareBuilds(results), [results])} />;
}
