import { useMemo, type ReactNode } from "react";
import type { Answer } from "../../../domains/genetics/answer";
import {
  answerTsv,
  dsuiteTsv,
  interpretAllTrios,
  membersOf,
  SIGNIFICANCE,
} from "../../../domains/genetics/present";
import { Card } from "../../kit/Card";
import { Plot } from "../../kit/Plot";
import { SectionView } from "../../kit/SectionView";
import { Segmented } from "../../kit/Segmented";
import { useTheme } from "../../kit/theme";
import { useViewChoice } from "../../state/view";
import type { CardProps } from "./card-props";
import { DownloadButton } from "../../kit/DownloadButton";
import { heatMapFigure, MEASURES, pairGrid, type Measure } from "./heat-map";
import styles from "./panel.module.css";
import { TrioTable } from "./TrioTable";

function HeatMap({ answer, onPick }: { answer: Answer; onPick(trio: string[]): void }): ReactNode {
  const theme = useTheme();
  const [measure, setMeasure] = useViewChoice("heat", Object.keys(MEASURES) as Measure[]);
  const grid = useMemo(() => pairGrid(answer.trios), [answer]);
  const figure = useMemo(() => heatMapFigure(grid, measure, theme), [grid, measure, theme]);
  function pick(x: number, y: number): void {
    const trio = grid.cells[y]?.[x];
    if (trio) onPick(membersOf(trio));
  }
  return (
    <div className={styles.heat}>
      <Plot
        label="Excess sharing by pair"
        figure={figure}
        height={Math.min(560, 220 + 10 * grid.names.length)}
        onPick={pick}
      />
      <Segmented label="Colour by" options={MEASURES} value={measure} onChange={setMeasure} />
      <small>
        A cell is the pair's trio with the largest Z, over all choices of P1. A dot marks an
        adjusted p below {SIGNIFICANCE}. Pairs that are sisters in every trio stay blank.
      </small>
    </div>
  );
}

export function TriosCard({
  answer,
  choice,
  withCharts,
}: CardProps & { withCharts: boolean }): ReactNode {
  const lead = useMemo(() => [interpretAllTrios(answer)], [answer]);
  const controls = (
    <>
      <DownloadButton name="whyslow-trios.tsv" text={() => dsuiteTsv(answer.trios)}>
        TSV with Dsuite's columns
      </DownloadButton>
      <DownloadButton name="whyslow-statistics.tsv" text={() => answerTsv(answer)}>
        TSV with every statistic
      </DownloadButton>
    </>
  );
  return (
    <Card id="trios" title="All trios" controls={controls}>
      <SectionView section={{ lead, tables: [], notes: [] }} />
      <div className={styles.trios}>
        {/* A short link has neither the populations nor enough trios for a map. */}
        {withCharts && answer.populations && <HeatMap answer={answer} onPick={choice.setTrio} />}
        <TrioTable trios={answer.trios} chosen={choice.trio} onPick={choice.setTrio} />
      </div>
    </Card>
  );
}
