import { useMemo, useRef, type ReactNode } from "react";
import type { Answer } from "../../../domains/genetics/answer";
import { interpretAllTrios, membersOf, SIGNIFICANCE } from "../../../domains/genetics/present";
import type { Parts } from "../../../studies/introgression/study";
import { Plot } from "../../kit/Plot";
import { Segmented } from "../../kit/Segmented";
import { useTheme } from "../../kit/theme";
import { Toolbar } from "../../kit/Toolbar";
import { useSize } from "../../kit/useSize";
import { useViewChoice } from "../../state/view";
import type { PanelProps } from "../props";
import { heatMapFigure, MEASURES, pairGrid, type Measure } from "./heat-map";
import styles from "./panel.module.css";
import { chooseTrio, useTrios } from "./Provider";

function HeatMap({ answer }: { answer: Answer }): ReactNode {
  const theme = useTheme();
  const { trio: chosen } = useTrios().explored;
  const [measure, setMeasure] = useViewChoice("heat", Object.keys(MEASURES) as Measure[]);
  const grid = useMemo(() => pairGrid(answer.trios), [answer]);
  const lead = useMemo(() => interpretAllTrios(answer), [answer]);
  const frame = useRef<HTMLDivElement>(null);
  const { height } = useSize(frame);
  const figure = useMemo(
    () => heatMapFigure(grid, measure, chosen, height, theme),
    [grid, measure, chosen, height, theme],
  );
  function pick(x: number, y: number): void {
    const trio = grid.cells[y]?.[x];
    if (trio) chooseTrio(answer, membersOf(trio));
  }
  const isCut = answer.trios.length < (answer.trios_tested ?? 0);
  return (
    <div ref={frame} className={styles.heat}>
      <Toolbar>
        <Segmented label="Colour by" options={MEASURES} value={measure} onChange={setMeasure} />
      </Toolbar>
      <Plot label="Excess sharing by pair" figure={figure} onPick={pick} />
      <div tabIndex={0}>
        <p>{lead}</p>
        <small>
          A cell is the pair's trio with the largest Z, and a dot an adjusted p below {SIGNIFICANCE}
          . A pair is blank if it is P2 and P3 of no trio{isCut && " that this link holds"}.
        </small>
      </div>
    </div>
  );
}

export function HeatMapPanel({ answer }: PanelProps<Parts>): ReactNode {
  // A short link has neither the populations nor enough trios.
  if (answer.populations) return <HeatMap answer={answer} />;
  return <p className={styles.absent}>A short link has no room for the heat map.</p>;
}
