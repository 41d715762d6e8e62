import { useMemo, type ReactNode } from "react";
import { caveatsOf, compareReports } from "../../analysis/compare/compare";
import { verdictSentences } from "../../analysis/compare/verdicts";
import { differenceTable } from "../../document/tables/comparison";
import type { Report } from "../../report/schema";
import { STUDIES, studyId } from "../../studies/table";
import { DataTable } from "../kit/DataTable";
import { Notes } from "../kit/SectionView";
import { ChangesCard } from "../panels/compare/ChangesCard";
import styles from "../panels/compare/compare.module.css";
import { OverlayCard } from "../panels/compare/OverlayCard";
import { WorkloadsCard } from "../panels/compare/WorkloadsCard";
import { Layout } from "./layout/Layout";
import type { PlacedPanel } from "./layout/RegionView";
import { VerdictView } from "./layout/VerdictView";
import { replaceView, useViewChoice } from "../state/view";

/** Two or more Reports side by side. The first is the baseline until the reader picks another. */
export default function CompareView({ reports: given }: { reports: Report[] }): ReactNode {
  const names = useMemo(() => compareReports(given).sides, [given]);
  const [baseline, setBaseline] = useViewChoice("baseline", Object.keys(given));
  const { reports, comparison } = useMemo(() => {
    const first = Number(baseline);
    const order = [first, ...[...given.keys()].filter((index) => index !== first)];
    const ordered = order.map((index) => ({ ...given[index], label: names[index] }));
    return { reports: ordered, comparison: compareReports(ordered) };
  }, [given, names, baseline]);
  const { sides, differences, workloads } = comparison;
  const [headline, ...others] = verdictSentences(comparison);
  const studies = new Set(reports.map(({ study }) => STUDIES[studyId(study)].title));

  const panels: PlacedPanel[] = [
    {
      id: "changes",
      title: "Where the time moved",
      region: "main",
      fills: true,
      content: <ChangesCard reports={reports} sides={sides} />,
    },
    {
      id: "scaling",
      title: "Core scaling",
      region: "left",
      fills: true,
      content: <OverlayCard reports={reports} sides={sides} />,
    },
    {
      id: "workloads",
      title: "Times",
      region: "right",
      content: workloads.length > 0 && <WorkloadsCard comparison={comparison} />,
    },
    {
      id: "differences",
      title: "What else differs",
      region: "side",
      content: (
        <div className={styles.wrapped}>
          <DataTable table={differenceTable(differences, sides)} />
          <Notes notes={caveatsOf(reports, sides)} />
        </div>
      ),
    },
  ];
  const verdict = (
    <VerdictView
      headline={headline}
      support={others.join(". ")}
      badge={["Comparison", ...studies].join(" · ")}
      figures={[]}
    >
      <select
        aria-label="Baseline"
        value={baseline}
        onChange={({ target }) => {
          replaceView();
          setBaseline(target.value);
        }}
      >
        {names.map((name, index) => (
          <option key={name} value={index}>
            {name}
          </option>
        ))}
      </select>
    </VerdictView>
  );
  return <Layout verdict={verdict} panels={panels} />;
}
