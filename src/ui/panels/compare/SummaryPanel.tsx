import type { ReactNode } from "react";
import { caveatsOf } from "../../../analysis/compare/compare";
import { methodNotes, verdictSentences } from "../../../analysis/compare/verdicts";
import { nameOfDifference } from "../../../document/tables/comparison";
import { omissionsOfComparison } from "../../../session/comparison/on-screen";
import findingsStyles from "../findings/findings.module.css";
import { Remarks } from "../findings/FindingsPanel";
import styles from "./compare.module.css";
import type { ComparisonProps } from "./props";
import { Sides } from "./Sides";

/** The sides, the verdict on each, what else differs between them, and the reasons for doubt. */
export function SummaryPanel(props: ComparisonProps): ReactNode {
  const { reports, comparison } = props;
  const { sides } = comparison;
  // The names of the files are in the sides' own boxes.
  const differences = comparison.differences.filter(
    ({ part, name }) => part !== "input" || name !== "file",
  );
  return (
    <div
      className={findingsStyles.findings}
      tabIndex={0}
      role="group"
      aria-label="Findings and caveats"
    >
      <p className={findingsStyles.heading}>Sides, to label</p>
      <Sides {...props} />
      <ol className={styles.verdicts}>
        {verdictSentences(comparison).map((sentence) => (
          <li key={sentence}>{sentence}</li>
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
