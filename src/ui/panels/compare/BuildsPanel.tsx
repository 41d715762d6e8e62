import { useMemo, type ReactNode } from "react";
import { compareBuilds } from "../../../analysis/compare/compare";
import type { ResultsProps } from "../props";
import { WorkloadsCard } from "./WorkloadsCard";

/** For a Report that timed several of the user's own commands or builds. */
export function BuildsPanel({ results }: ResultsProps): ReactNode {
  return <WorkloadsCard comparison={useMemo(() => compareBuilds(results), [results])} />;
}
