import type { ReactNode } from "react";
import { directionsOf } from "../../../domains/hdf5/verdict";
import type { Parts } from "../../../studies/hdf5/study";
import type { PanelProps } from "../props";
import { measure } from "./measure";
import styles from "./panel.module.css";

/** Where the verdict depends on the direction of reading, each can be measured. */
export function VerdictActions({
  answer,
  results,
  files,
  live,
  rerun,
}: PanelProps<Parts>): ReactNode {
  const isQuiet = results.findings.every(({ severity }) => severity === "info");
  const directions = files && !live && isQuiet && directionsOf(answer);
  if (!directions) return null;
  return (
    <div className={styles.directions}>
      {directions.patterns.map((pattern) => (
        <button
          key={pattern}
          type="button"
          onClick={() => measure(rerun, directions.path + pattern)}
        >
          Measure <code>{pattern}</code>
        </button>
      ))}
    </div>
  );
}
