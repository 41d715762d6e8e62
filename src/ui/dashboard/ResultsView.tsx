import { memo, use, useCallback, useMemo, type ReactNode } from "react";
import type { InputFile } from "../../io/sniff";
import type { Finding, FullTrace, Results } from "../../report/schema";
import { chosenFinding } from "../../session/view/findings";
import { timesOurCode } from "../panels/demonstration";
import { HostContext } from "../panels/host";
import type { FindingParts, PanelSpec } from "../panels/props";
import { GENERAL_PANELS } from "../panels/registry";
import { useViewSetting } from "../state/view";
import { Layout, withMainFilled } from "./layout/Layout";
import styles from "./layout/layout.module.css";
import { showTab, type PlacedPanel } from "./layout/RegionView";
import { VerdictView } from "./layout/VerdictView";
import { useStudy } from "./useStudy";

interface Props {
  results: Results;
  /** Still being measured. */
  live: boolean;
  files: InputFile[] | null;
  fullTrace?: FullTrace;
  detail?: object;
}

/** The dashboard of one Report, or of a run so far. */
export const ResultsView = memo(function ResultsView({
  results,
  live,
  files,
  fullTrace,
  detail,
}: Props): ReactNode {
  const { study, panels: own } = useStudy(results.study);
  const { rerun, startWorker: startWorkerOf } = use(HostContext);
  const startWorker = useCallback(() => startWorkerOf(study.id), [startWorkerOf, study]);
  const source = useMemo(() => ({ results, study, fullTrace }), [results, study, fullTrace]);
  const [finding] = useViewSetting("finding");
  const chosen = chosenFinding(results.findings, { finding });

  const reveal = (id: string): void => showTab(panels, id);
  const { answer } = results;
  const partsOf = (each: Finding): FindingParts | undefined =>
    answer && own.findingParts?.(each, answer);
  const general = { results, source, live, chosen, reveal, partsOf };
  const ofStudy = { ...general, files, detail, rerun, startWorker };
  // A sample is marked as a whole, in its verdict.
  const marksVariants = !results.sample && timesOurCode(general);

  /** `props` is undefined while what the panel needs has not arrived. */
  function place<PanelProps extends object>(
    spec: PanelSpec<PanelProps>,
    props?: PanelProps,
  ): PlacedPanel[] {
    const { id, title, fills, Content } = spec;
    const { [id]: region = id === own.LEADS ? "main" : spec.region } =
      own.regionsOf?.(results) ?? {};
    if (!region) return [];
    const tab = { id, title, region, fills, isDemonstration: marksVariants && spec.showsVariants };
    if (props && (spec.shows?.(props) ?? true))
      return [
        {
          ...tab,
          isEvidence: chosen?.view === id,
          isTall: spec.isTall?.(props),
          content: <Content {...props} />,
        },
      ];
    if (!live || !own.EXPECTED.includes(id) || spec.canCome?.(results) === false) return [];
    return [{ ...tab, content: <p className={styles.waiting}>Not measured yet</p> }];
  }
  const panels = withMainFilled([
    ...GENERAL_PANELS.toSorted(
      (a, b) => Number(b.id === own.LEADS) - Number(a.id === own.LEADS),
    ).flatMap((spec) => place(spec, general)),
    ...own.PANELS.flatMap((spec) => place(spec, answer && { ...ofStudy, answer })),
  ]);

  const { about, ...verdict } = study.verdictOf(results);
  const isUndecided =
    live && !answer && results.findings.every(({ severity }) => severity === "info");
  const badges = [
    results.label,
    about === "demonstration" && !isUndecided && "demonstration",
    live && "so far",
  ];
  const dashboard = (
    <Layout
      verdict={
        <VerdictView
          {...verdict}
          {...(isUndecided && { headline: "Measuring…" })}
          badge={badges.filter(Boolean).join(" · ")}
        >
          {own.VerdictActions && answer && <own.VerdictActions {...ofStudy} answer={answer} />}
        </VerdictView>
      }
      panels={panels}
    />
  );
  return own.Provider ? <own.Provider {...ofStudy}>{dashboard}</own.Provider> : dashboard;
});
