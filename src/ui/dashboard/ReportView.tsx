import { memo, type ComponentType, type ReactNode } from "react";
import { verdictOf } from "../../analysis/verdict";
import type { InputFile } from "../../io/sniff";
import type { FullTrace, Report } from "../../report/schema";
import { factsOf } from "../../session/facts";
import type { Study } from "../../studies/study";
import { STUDIES } from "../../studies/table";
import { Notes } from "../kit/SectionView";
import type { CardProps } from "../panels/card-props";
import { Findings } from "../panels/findings/Findings";
import { TraceCards } from "../panels/flame/TraceCards";
import styles from "../panels/panels.module.css";
import { ScalingCard } from "../panels/scaling/ScalingCard";
import { VariantsCard } from "../panels/variants/VariantsCard";
import { useViewSetting } from "../state/view";
import { StudyPanel } from "./StudyPanel";
import { useStudy } from "./useStudy";

interface Props {
  report: Report;
  /** Still being measured. Charts wait, since drawing them would disturb the timings. */
  live: boolean;
  files: InputFile[] | null;
  fullTrace?: FullTrace;
  detail?: object;
}

/** Each draws itself if the Report has what it shows. */
const EXTRA_CARDS = Object.values(
  import.meta.glob<ComponentType<CardProps>>("../cards/*Card.tsx", {
    eager: true,
    import: "default",
  }),
);

function Verdict({ report, live, study }: Omit<Props, "files"> & { study: Study }): ReactNode {
  const { headline, support } = verdictOf(report);
  const undecided = live && report.findings.every(({ severity }) => severity === "info");
  const facts = [...factsOf(report, study), report.created.slice(0, 10)];
  return (
    <section className={styles.verdict} aria-label="Verdict">
      <small>
        {[STUDIES[report.study].title, report.label, live && "so far"].filter(Boolean).join(" · ")}
      </small>
      <h1>{undecided ? "Measuring…" : headline}</h1>
      {support && <p>{support}</p>}
      <small>
        {study.scope}
        <br />
        {facts.join(" · ")}
      </small>
      <Notes notes={report.caveats} />
    </section>
  );
}

export const ReportView = memo(function ReportView({
  report,
  live,
  files,
  fullTrace,
  detail,
}: Props): ReactNode {
  const { study } = useStudy(report.study);
  const [chosen] = useViewSetting("finding");
  const finding = chosen === "" ? undefined : report.findings[Number(chosen)];
  const litIn = (view: string): typeof finding => (finding?.view === view ? finding : undefined);
  return (
    <>
      <Verdict report={report} live={live} study={study} />
      {report.findings.length > 0 && <Findings report={report} chosen={finding} />}
      {report.variants.some(({ backend }) => backend !== "external") && (
        <VariantsCard variants={report.variants} live={live} lit={litIn("variants")} />
      )}
      <TraceCards report={report} fullTrace={fullTrace} chosen={finding} />
      {report.scaling.length > 0 && (
        <ScalingCard report={report} live={live} lit={litIn("scaling")} />
      )}
      {EXTRA_CARDS.map((Extra, index) => (
        <Extra key={index} report={report} live={live} chosen={finding} />
      ))}
      <StudyPanel report={report} files={files} detail={detail} live={live} />
    </>
  );
});
