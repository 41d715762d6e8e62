import { useMemo, type ReactNode } from "react";
import { caveatsOf, compareReports } from "../../analysis/compare/compare";
import { verdictSentences } from "../../analysis/compare/verdicts";
import { differenceTable } from "../../document/tables/comparison";
import type { Report } from "../../report/schema";
import { STUDIES, studyId } from "../../studies/table";
import { Card } from "../kit/Card";
import { DataTable } from "../kit/DataTable";
import { Notes } from "../kit/SectionView";
import { ChangesCard } from "../panels/compare/ChangesCard";
import styles from "../panels/compare/compare.module.css";
import { OverlayCard } from "../panels/compare/OverlayCard";
import { WorkloadsCard } from "../panels/compare/WorkloadsCard";
import reportStyles from "../panels/panels.module.css";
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

  return (
    <>
      <section className={reportStyles.verdict} aria-label="Verdict">
        <small>{["Comparison", ...studies].join(" · ")}</small>
        <h1>{headline}</h1>
        {others.length > 0 && <p>{others.join(". ")}.</p>}
        <label className={styles.choice}>
          <small>Baseline</small>
          <select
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
        </label>
      </section>
      {workloads.length > 0 && <WorkloadsCard comparison={comparison} title="Times" />}
      <ChangesCard reports={reports} sides={sides} />
      <OverlayCard reports={reports} sides={sides} />
      <Card id="differences" title="Machine, input and parameters">
        <div className={styles.wrapped}>
          {differences.length > 0 ? (
            <DataTable table={differenceTable(differences, sides)} />
          ) : (
            <p>These Reports record no difference in machine, input or parameters.</p>
          )}
        </div>
        <Notes notes={caveatsOf(reports, sides)} />
      </Card>
    </>
  );
}
