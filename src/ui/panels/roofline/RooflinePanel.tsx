import { useMemo, type ReactNode } from "react";
import {
  ceilingsOf,
  rooflinePoints,
  type Ceiling,
  type RooflinePoint,
} from "../../../analysis/roofline";
import { CEILINGS_NOTE, ceilingsTable, rooflineTable } from "../../../document/tables/roofline";
import { DataTable } from "../../kit/DataTable";
import { Plot } from "../../kit/Plot";
import { Notes } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import { Legend } from "../Legend";
import type { ResultsProps } from "../props";
import { rooflineFigure } from "./roofline-figure";
import layout from "./roofline.module.css";

const MAX_POINTS = 36;
const HOW_TO_READ =
  "Under a slope, work is limited by memory, and under a flat roof by arithmetic. The gap up to the roof is the most that better code could gain.";

interface ChartProps {
  points: RooflinePoint[];
  ceilings: Ceiling[];
  lit?: string;
}

function Chart({ points, ceilings, lit }: ChartProps): ReactNode {
  const theme = useTheme();
  const figure = useMemo(
    () => rooflineFigure(points, ceilings, theme, lit),
    [points, ceilings, theme, lit],
  );
  return (
    <div>
      <Plot label="Roofline" figure={figure} height={215} />
      <Legend labels={points.map(({ variant }) => variant.label)} />
    </div>
  );
}

export function RooflinePanel({ results, chosen }: ResultsProps): ReactNode {
  const points = useMemo(() => rooflinePoints(results).slice(0, MAX_POINTS), [results]);
  const ceilings = useMemo(() => ceilingsOf(results.machine), [results]);
  const lit = chosen?.view === "roofline" ? chosen : undefined;
  return (
    <>
      <div className={layout.beside}>
        <Chart points={points} ceilings={ceilings} lit={lit?.variant} />
        <div className={layout.tables}>
          <DataTable
            table={rooflineTable(points)}
            isLit={(row) => points[row].variant.id === lit?.variant}
          />
          <DataTable table={ceilingsTable(ceilings)} />
        </div>
      </div>
      <Notes notes={[HOW_TO_READ, CEILINGS_NOTE]} />
    </>
  );
}
