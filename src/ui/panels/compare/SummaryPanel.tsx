import type { ReactNode } from "react";
import { caveatsOf } from "../../../analysis/compare/compare";
import {
  methodNotes,
  times,
  verdictSentences,
  verdictWords,
} from "../../../analysis/compare/verdicts";
import { nameOfDifference } from "../../../document/tables/comparison";
import { omissionsOfComparison } from "../../../session/comparison/on-screen";
import findingsStyles from "../findings/findings.module.css";
import { Remarks } from "../findings/FindingsPanel";
import styles from "./compare.module.css";
import type { ComparisonProps } from "./props";
import { Sides } from "./Sides";

/** The workloads behind a side's verdict. */
function ClearChanges({
  comparison: { workloads },
  side,
}: Pick<ComparisonProps, "comparison"> & { side: number }): ReactNode {
  const clear = workloads.flatMap(({ name, cells }) => {
    const { against, flaw } = cells[side] ?? {};
    if (flaw === "wrong answer") return [{ name, words: flaw }];
    if (!against || against.verdict === "same") return [];
    return [{ name, words: `${times(against)} ${verdictWords(against)}` }];
  });
  if (workloads.length < 2 || clear.length === 0) return null;
  return (
    <dl className={styles.values}>
      {clear.map(({ name, words }, at) => (
        <div key={at}>
          <dt>{name}</dt> <dd>{words}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The sides, the verdict on each, what else differs between them, and the reasons for doubt. */
export function SummaryPanel(props: ComparisonProps): ReactNode {
  const { reports, comparison, changes } = props;
  const { sides } = comparison;
  // The names of the files stand in the sides' boxes, and the size of a profile is no cause of its time.
  const unsaid = changes ? ["file", "bytes"] : ["file"];
  const differences = comparison.differences.filter(
    ({ part, name }) => part !== "input" || !unsaid.includes(name),
  );
  return (
    <div
      className={findingsStyles.findings}
      tabIndex={0}
      role="group"
      aria-label="Findings and caveats"
    >
      <p className={findingsStyles.heading}>Labels</p>
      <Sides {...props} />
      <ol className={styles.verdicts}>
        {verdictSentences(comparison).map((sentence, at) => (
          <li key={sentence}>
            <h3>{sentence}</h3>
            <ClearChanges comparison={comparison} side={at + 1} />
          </li>
        ))}
      </ol>
      <Remarks heading="Not in this link" remarks={omissionsOfComparison(reports)} />
      {differences.length > 0 && (
        <div role="group" aria-label="What else differs">
          <p className={findingsStyles.heading}>What else differs</p>
          <dl className={`${styles.values} ${styles.differences}`}>
            {differences.map((difference) => (
              <div key={nameOfDifference(difference)}>
                <dt>{nameOfDifference(difference)}</dt>{" "}
                <dd>{difference.values.map((value) => value ?? "–").join(" → ")}</dd>
              </div>
            ))}
          </dl>
        </div>
      )}
      <Remarks
        heading="Caveats"
        remarks={[...methodNotes(comparison), ...caveatsOf(reports, sides)]}
      />
    </div>
  );
}
