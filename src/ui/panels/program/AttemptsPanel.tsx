import type { ReactNode } from "react";
import type { Attempt } from "../../../domains/python/attempts";
import { agreementOf, formatGain, placeOfRewrite } from "../../../domains/python/attempts-text";
import { formatBytes, formatFacts, sentences } from "../../../report/format";
import type { Parts } from "../../../studies/program/study";
import { Diff } from "../../kit/Diff";
import { withInlineCode } from "../../kit/inline-code";
import { Notes } from "../../kit/SectionView";
import type { PanelProps } from "../props";
import styles from "./panel.module.css";

export function Outcome({ attempt }: { attempt: Attempt }): ReactNode {
  const { kept, title, speedup } = attempt;
  return (
    <>
      <span className={styles.mark} data-mark={kept ? "kept" : "rejected"}>
        {kept ? "Kept" : "Rejected"}
      </span>{" "}
      {withInlineCode(title)}
      {speedup !== null && (
        <>
          {" · "}
          <strong className={styles.gain}>{formatGain(attempt)}</strong>
        </>
      )}
    </>
  );
}

function Item({ attempt }: { attempt: Attempt }): ReactNode {
  const { reason, peakBytes, difference, failure, remaining, diff } = attempt;
  return (
    <li data-kept={attempt.kept}>
      <p>
        <Outcome attempt={attempt} />
      </p>
      <small>{sentences(reason, agreementOf(attempt))}</small>
      {difference && (
        <>
          <small>The first difference is in {difference.where}:</small>
          <pre>
            {`original: ${difference.expected ?? "(nothing)"}\nedited:   ${difference.actual ?? "(nothing)"}`}
          </pre>
        </>
      )}
      {failure && <pre>{failure}</pre>}
      {remaining && <small>With this edit, {remaining.title}.</small>}
      <small>
        {formatFacts(placeOfRewrite(attempt), peakBytes && `peak memory ${formatBytes(peakBytes)}`)}
      </small>
      {diff && (
        <details className={styles.more}>
          <summary>Diff</summary>
          <Diff diff={diff} label={`The diff of: ${attempt.title}`} />
        </details>
      )}
    </li>
  );
}

/** All that `whyslow fix` tried, in its order. */
export function AttemptsPanel({ answer: { fixes = [] } }: PanelProps<Parts>): ReactNode {
  const followsKept = fixes.slice(0, -1).some(({ kept }) => kept);
  return (
    <>
      <ol className={styles.attempts}>
        {fixes.map((attempt, at) => (
          <Item key={at} attempt={attempt} />
        ))}
      </ol>
      {followsKept && (
        <Notes
          notes={["Each gain and diff is over the program with the fixes kept for earlier causes."]}
        />
      )}
    </>
  );
}
