import { useMemo, type ReactNode } from "react";
import { ceilingsOf, rooflinePoints } from "../../../analysis/roofline";
import { CEILINGS_NOTE, ceilingsTable, rooflineTable } from "../../../document/tables/roofline";
import { DataTable } from "../../kit/DataTable";
import { SectionView } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import { ChartOrTable } from "../ChartOrTable";
import { timesOurCode } from "../demonstration";
import type { ResultsProps } from "../props";
import { rooflineFigure } from "./roofline-figure";

const MAX_POINTS = 36;
const HOW_TO_READ =
  "Under a slope, work is limited by memory, and under a flat roof by arithmetic. The gap up to the roof is the most that better code could gain.";

export function RooflinePanel(props: ResultsProps): ReactNode {
  const { results, chosen } = props;
  const theme = useTheme();
  const points = useMemo(() => rooflinePoints(results).slice(0, MAX_POINTS), [results]);
  const ceilings = useMemo(() => ceilingsOf(results.machine), [results]);
  const lit = chosen?.view === "roofline" ? chosen.variant : undefined;
  const figure = useMemo(
    () => rooflineFigure(points, ceilings, theme, lit),
    [points, ceilings, theme, lit],
  );
  const notes = [HOW_TO_READ, CEILINGS_NOTE];
  return (
    <ChartOrTable
      setting="roofline"
      label="Roofline"
      figure={figure}
      legend={points.map(({ variant }) => variant.label)}
      remarks={[timesOurCode(props) && "A demonstration."]}
    >
      <SectionView section={{ lead: [], tables: [ceilingsTable(ceilings)], notes }}>
        <DataTable table={rooflineTable(points)} isLit={(row) => points[row].variant.id === lit} />
      </SectionView>
    </ChartOrTable>
  );
}
