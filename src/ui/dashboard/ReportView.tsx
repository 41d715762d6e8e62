import { memo, type ReactNode } from "react";
import { verdictOf } from "../../analysis/verdict";
import type { InputFile } from "../../io/sniff";
import type { FullTrace, Results } from "../../report/schema";
import { factsOf, namesOf } from "../../session/report-document";
import type { Study } from "../../studies/study";
import { Notes } from "../kit/SectionView";
import { Findings } from "../panels/findings/Findings";
import { TraceCards } from "../panels/flame/TraceCards";
import styles from "../panels/panels.module.css";
import { ScalingCard } from "../panels/scaling/ScalingCard";
import { CARDS } from "../panels/table";
import { VariantsCard } from "../panels/variants/VariantsCard";
import { useViewSetting } from "../state/view";
import { StudyPanel } from "./StudyPanel";
import { useStudy } from "./useStudy";

interface Props {
  results: Results;
  /** Still being measured. Charts wait, since drawing them would disturb the timings. */
  live: boolean;
  files: InputFile[] | null;
  fullTrace?: FullTrace;
  detail?: object;
}

function Verdict({ results, live, study }: Omit<Props, "files"> & { study: Study }): ReactNode {
  const { headline, support } = verdictOf(results);
  const undecided = live && results.findings.every(({ severity }) => severity === "info");
  const facts = [...factsOf(results, study), results.created.slice(0, 10)];
  return (
    <section className={styles.verdict} aria-label="Verdict">
      <small>{[...namesOf(results), live && "so far"].filter(Boolean).join(" · ")}</small>
      <h1>{undecided ? "Measuring…" : headline}</h1>
      {support && <p>{support}</p>}
      <small>
        {study.scope}
        <br />
        {facts.join(" · ")}
      </small>
      <Notes notes={results.caveats} />
    </section>
  );
}

export const ReportView = memo(function ReportView({
  results,
  live,
  files,
  fullTrace,
  detail,
}: Props): ReactNode {
  const { study } = useStudy(results.study);
  const [chosen] = useViewSetting("finding");
  const finding = chosen === "" ? undefined : results.findings[Number(chosen)];
  const litIn = (view: string): typeof finding => (finding?.view === view ? finding : undefined);
  return (
    <>
      <Verdict results={results} live={live} study={study} />
      {results.findings.length > 0 && <Findings results={results} chosen={finding} />}
      {results.variants.some(({ backend }) => backend !== "external") && (
        <VariantsCard variants={results.variants} live={live} lit={litIn("variants")} />
      )}
      <TraceCards results={results} fullTrace={fullTrace} chosen={finding} />
      {results.scaling.length > 0 && (
        <ScalingCard results={results} live={live} lit={litIn("scaling")} />
      )}
      {CARDS.map((Extra, index) => (
        <Extra key={index} results={results} live={live} chosen={finding} />
      ))}
      <StudyPanel results={results} files={files} detail={detail} chosen={finding} live={live} />
    </>
  );
});
