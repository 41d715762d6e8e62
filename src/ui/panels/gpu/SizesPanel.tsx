import { useMemo, type ReactNode } from "react";
import { breakEven, describeBreakEven } from "../../../analysis/break-even";
import { sizeCurves, sizesTable } from "../../../document/tables/gpu";
import { SectionView } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import { ChartOrTable } from "../ChartOrTable";
import { timesOurCode } from "../demonstration";
import type { ResultsProps } from "../props";
import { sizesFigure } from "./sizes-figure";

const DASHES = "Dashed: GPU, with copies.";

export function SizesPanel(props: ResultsProps): ReactNode {
  const { results } = props;
  const theme = useTheme();
  const unit = results.sizes?.unit ?? "";
  const curves = useMemo(() => sizeCurves(results), [results]);
  const found = useMemo(() => breakEven(results), [results]);
  const figure = useMemo(
    () => sizesFigure(curves, unit, found?.kind === "from" ? found.size : null, theme),
    [curves, unit, found, theme],
  );
  const verdict = found && describeBreakEven(found, unit);
  const notes = verdict ? [`${verdict.title}. ${verdict.evidence}`] : [];
  return (
    <ChartOrTable
      setting="sizes"
      label="Time against size"
      figure={figure}
      legend={curves.map(({ label }) => label)}
      remarks={[
        timesOurCode(props) && "A demonstration.",
        verdict && `${verdict.title}.`,
        curves.some(({ onGpu }) => onGpu) && DASHES,
      ]}
    >
      <SectionView section={{ lead: [], tables: [sizesTable(results)], notes }} />
    </ChartOrTable>
  );
}
