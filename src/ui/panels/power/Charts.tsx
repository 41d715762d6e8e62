import { memo, type ReactNode } from "react";
import type { Answer } from "../../../domains/power/answer";
import { ARMS, labelOf, STATISTICS, type Statistic } from "../../../domains/power/quantities";
import { formatCount } from "../../../report/format";
import { Footnote } from "../../kit/Footnote";
import { Plot } from "../../kit/Plot";
import { useTheme } from "../../kit/theme";
import { colourOf, distributionFigure, powerFigure } from "./figures";
import styles from "./panel.module.css";

const LEGEND = { null: "Null: no gene flow", alternative: "Alternative" };

function Distribution({ name, answer }: { name: Statistic; answer: Answer }): ReactNode {
  const theme = useTheme();
  const { replicates, statistics } = answer;
  const summary = statistics[name];
  const missing = ARMS.filter((arm) => summary[arm].defined < replicates[arm]).map(
    (arm) => `${formatCount(replicates[arm] - summary[arm].defined)} ${arm}`,
  );
  return (
    <div>
      {summary.histogram ? (
        <Plot
          label={`Distribution of ${labelOf(name)}`}
          figure={distributionFigure(name, summary, replicates, theme)}
        />
      ) : (
        <p className={styles.empty}>{labelOf(name)} has no value to draw.</p>
      )}
      {missing.length > 0 && <small>Undefined in {missing.join(" and ")}</small>}
    </div>
  );
}

function Charts({ answer }: { answer: Answer }): ReactNode {
  const theme = useTheme();
  return (
    <>
      <div className={styles.charts}>
        {STATISTICS.some((name) => answer.statistics[name].power) && (
          <Plot label="Power of each statistic" figure={powerFigure(answer, theme)} />
        )}
        <div className={styles.distributions}>
          {STATISTICS.map((name) => (
            <Distribution key={name} name={name} answer={answer} />
          ))}
        </div>
      </div>
      <Footnote>
        {ARMS.map((arm) => (
          <span key={arm} className={styles.key}>
            <i style={{ background: colourOf(arm, theme) }} /> {LEGEND[arm]}
          </span>
        ))}
        Bars are shares of the replicates. Values in the shaded tail are detections.
      </Footnote>
    </>
  );
}

const drawn = ({ replicates, falsePositiveRate, statistics }: Answer): string =>
  JSON.stringify([replicates, falsePositiveRate, statistics]);

/** Every event brings a new copy of the answer, and drawing it again would disturb the timings. */
export default memo(Charts, (before, after) => drawn(before.answer) === drawn(after.answer));
