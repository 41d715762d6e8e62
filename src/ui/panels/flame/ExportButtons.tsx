import { useState, type ReactNode } from "react";
import { EXPORTS, type ExportFormat } from "../../../domains/profiles/export";
import { errorMessage } from "../../../report/input-error";
import type { FullTrace, Results } from "../../../report/schema";
import { download } from "../../kit/download";
import styles from "./flame.module.css";

export function ExportButtons({
  results,
  fullTrace,
}: {
  results: Results;
  fullTrace?: FullTrace;
}): ReactNode {
  const [problem, setProblem] = useState("");
  function save(format: ExportFormat): void {
    const { ending, write } = EXPORTS[format];
    try {
      download(`whyslow-${results.study}.${ending}`, [...write(results, fullTrace)], "text/plain");
    } catch (error) {
      setProblem(errorMessage(error));
    }
  }
  return (
    <div className={styles.exports} role="group" aria-label="Export the stacks">
      {problem ? <small role="alert">{problem}</small> : <small>Export</small>}
      {(Object.keys(EXPORTS) as ExportFormat[]).map((format) => (
        <button key={format} type="button" onClick={() => save(format)}>
          {EXPORTS[format].label}
        </button>
      ))}
    </div>
  );
}
