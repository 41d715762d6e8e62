import { useMemo, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { compareReports, overlaidCurves } from "../../analysis/compare/compare";
import { figuresOfSide } from "../../analysis/compare/figures";
import { functionChanges, type FunctionChanges } from "../../analysis/compare/functions";
import { verdictSentences } from "../../analysis/compare/verdicts";
import { cut, formatChange, measureOf } from "../../document/tables/comparison";
import type { Report } from "../../report/schema";
import { differentialOf } from "../../session/comparison/differential";
import { namesOfSides, orderOf, otherOf, pairOf } from "../../session/comparison/sides";
import { STUDIES, studyId } from "../../studies/table";
import type { ComparisonProps } from "../panels/compare/props";
import { comparisonPanels } from "../panels/compare/registry";
import { useView } from "../state/view";
import { Layout, withMainFilled } from "./layout/Layout";
import { VerdictView } from "./layout/VerdictView";
import { useStudy } from "./useStudy";

const MAX_HEADING_LENGTH = 22;

/** Only where every change is known can one be called the largest. */
function largestChange(changes: FunctionChanges | null): string {
  const first = changes?.functions[0];
  if (!changes || !first?.change) return "";
  const known = changes.functions.some(({ change }) => change === null) ? "known " : "";
  const amount = formatChange(first.change, changes.unit);
  return `The largest ${known}change in ${measureOf(changes)} is ${amount}, in ${first.name}.`;
}

function useComparison(given: readonly Report[]): ComparisonProps & { other: number } {
  const { study } = useStudy(given[0].study);
  const { baseline, other, labels, variant, widths } = useView(
    useShallow((view) => ({
      baseline: view.baseline,
      other: view.other,
      labels: view.labels,
      variant: view.variant,
      widths: view.widths,
    })),
  );
  const ofAll = useMemo(() => {
    const [order, names] = [orderOf(given, { baseline }), namesOfSides(given, { labels })];
    const reports = order.map((place) => given[place]);
    const comparison = compareReports(order.map((at) => ({ ...given[at], label: names[at] })));
    return { reports, comparison, overlays: overlaidCurves(reports, comparison.sides) };
  }, [given, baseline, labels]);
  const pair = useMemo(() => pairOf(given, { baseline, other }), [given, baseline, other]);
  const changes = useMemo(() => functionChanges(...pair), [pair]);
  const differential = useMemo(
    () => differentialOf(pair, study, { variant, widths }),
    [pair, study, variant, widths],
  );
  const [{ sides }, side] = [ofAll.comparison, otherOf(given, { other })];
  const [before, after] = [sides[0], sides[side]].map((name) => cut(name, MAX_HEADING_LENGTH));
  return { given, ...ofAll, other: side, pair: [before, after], changes, differential };
}

/** The dashboard of two or more Reports. The first is the baseline until the reader picks another. */
export default function CompareView({ reports }: { reports: readonly Report[] }): ReactNode {
  const { other, ...props } = useComparison(reports);
  const panels = comparisonPanels(props)
    .filter((spec) => spec.shows?.(props) ?? true)
    .map(({ id, title, region, fills, Content }) => ({
      id,
      title,
      region,
      fills,
      content: <Content {...props} />,
    }));
  const studies = new Set(reports.map(({ study }) => STUDIES[studyId(study)].title));
  const verdict = (
    <VerdictView
      headline={verdictSentences(props.comparison)[other - 1]}
      support={largestChange(props.changes) || [...studies].join(" · ")}
      badge="Comparison"
      figures={figuresOfSide(props.comparison, other, props.pair)}
    />
  );
  return <Layout verdict={verdict} panels={withMainFilled(panels)} />;
}
