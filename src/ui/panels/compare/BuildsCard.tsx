import { useMemo, type ReactNode } from "react";
import { compareReports } from "../../../analysis/compare/compare";
import type { CardProps } from "../card-props";
import { WorkloadsCard } from "./WorkloadsCard";

/** For a Report that timed several of the user's own commands or builds. */
export default function BuildsCard({ report, live, chosen }: CardProps): ReactNode {
  const comparison = useMemo(() => compareReports([report]), [report]);
  if (live || comparison.sides.length < 2) return null;
  return (
    <WorkloadsCard
      comparison={comparison}
      title="Side by side"
      lit={chosen?.view === "workloads"}
    />
  );
}
