import type { ReactNode } from "react";
import type { Answer } from "../../../domains/python/answer";
import { attemptsFor } from "../../../domains/python/attempts-text";
import { sourceLine, suggestionFor } from "../../../domains/python/text";
import { formatSeconds } from "../../../report/format";
import type { Finding } from "../../../report/schema";
import { Diff } from "../../kit/Diff";
import { withInlineCode } from "../../kit/inline-code";
import { tokensByLine } from "../../kit/python-tokens";
import { Tokens } from "../../kit/Tokens";
import type { FindingParts } from "../props";
import { Outcome } from "./AttemptsPanel";
import styles from "./panel.module.css";
import { PatchButtons } from "./PatchButtons";

/** What came of trying to fix it, or the rewrite that nobody has tried, or what stood in the way of one. */
function Remedy({ finding, answer }: { finding: Finding; answer: Answer }): ReactNode {
  const attempts = attemptsFor(answer, finding);
  const kept = attempts.filter((attempt) => attempt.kept);
  if (attempts.length > 0) {
    return (
      <div className={styles.remedy}>
        {(kept.length > 0 ? kept : attempts).map((attempt, at) => (
          <p key={at}>
            <Outcome attempt={attempt} />
            {!attempt.kept && <small> {attempt.reason}</small>}
          </p>
        ))}
        {kept.length > 0 && answer.patch && <PatchButtons diff={answer.patch} isTried />}
      </div>
    );
  }
  const { title, diff, obstacle } = suggestionFor(answer, finding) ?? {};
  if (obstacle)
    return <p className={styles.remedy}>No rewrite is offered. {withInlineCode(obstacle)}</p>;
  // A fix may have been tried at a line that an earlier one had moved.
  if (!title || answer.fixes?.length) return null;
  return (
    <div className={styles.remedy}>
      <p>
        <span className={styles.mark} data-mark="untried">
          Not tried
        </span>{" "}
        {withInlineCode(title)}
      </p>
      {diff && (
        <>
          <PatchButtons diff={diff} isTried={false} />
          <details className={styles.more}>
            <summary>Diff</summary>
            <Diff diff={diff} label={`The diff of: ${title}`} />
          </details>
        </>
      )}
    </div>
  );
}

export function findingParts(finding: Finding, answer: Answer): FindingParts {
  const { rule, file, line, severity } = finding;
  const quoted = sourceLine(answer, file, line);
  const cause = answer.causes.find(
    (each) => each.rule === rule && each.file === file && each.line === line,
  );
  return {
    gain: cause && severity !== "info" ? `saves ≤ ${formatSeconds(cause.seconds)}` : undefined,
    before: quoted && (
      <code className={styles.quoted}>
        <Tokens tokens={tokensByLine(quoted)[0]} />
      </code>
    ),
    after: <Remedy finding={finding} answer={answer} />,
  };
}
