import { useMemo, type ReactNode } from "react";
import { compareBuilds } from "../../../analysis/compare/compare";
import type { CardProps } from "../props";
import { WorkloadsCard } from "./WorkloadsCard";

/** For a Report that timed several of the user's own commands or builds. */
export function BuildsCard({ results, live, chosen }: CardProps): ReactNode {
  const comparison = useMemo(() => compareBuilds(results), [results]);
  if (live || comparison.sides.length < 2) return null;
  return (
    <WorkloadsCard
      comparison={comparison}
      title="Side by side"
      lit={chosen?.view === "workloads"}
    />
  );
}
