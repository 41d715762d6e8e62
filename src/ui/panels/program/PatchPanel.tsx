import type { ReactNode } from "react";
import type { Answer, Suggestion } from "../../../domains/python/answer";
import { formatGain } from "../../../domains/python/attempts-text";
import { suggestionFor } from "../../../domains/python/text";
import { formatBytes, sentences } from "../../../report/format";
import type { Parts } from "../../../studies/program/study";
import { Diff } from "../../kit/Diff";
import { Footnote } from "../../kit/Footnote";
import { withInlineCode } from "../../kit/inline-code";
import { Toolbar } from "../../kit/Toolbar";
import type { PanelProps } from "../props";
import styles from "./panel.module.css";
import { PatchButtons } from "./PatchButtons";

/** The fixes that were kept, as one diff. */
export function PatchPanel({ answer: { patch = "", patched } }: PanelProps<Parts>): ReactNode {
  const { peakBytes, originalPeakBytes, written, predicted } = patched ?? {};
  return (
    <>
      <Toolbar>
        <PatchButtons diff={patch} isTried />
      </Toolbar>
      {patched && (
        <p className={styles.status}>
          <span className={styles.mark} data-mark={predicted ? "untried" : "kept"}>
            {predicted ? "Predicted" : "Measured"}
          </span>{" "}
          {sentences(
            `${formatGain({ ...patched, predicted: undefined })} as fast.`,
            peakBytes &&
              originalPeakBytes &&
              `Memory: ${formatBytes(originalPeakBytes)} → ${formatBytes(peakBytes)}.`,
          )}
        </p>
      )}
      <Diff diff={patch} label="The patch" />
      <Footnote>
        {written ? (
          "It has been written to your files."
        ) : (
          <>
            Your files are unchanged. To apply it: <code>patch -p1 &lt; whyslow.patch</code>
          </>
        )}
      </Footnote>
    </>
  );
}

/** Once fixes have been tried, their results stand in place of suggestions. */
export function untried({ suggestions = [], fixes }: Answer): Suggestion[] {
  return fixes?.length ? [] : suggestions;
}

/** The rewrite of the chosen finding, or else the first that there is. */
export function SuggestionPanel({ answer, chosen }: PanelProps<Parts>): ReactNode {
  const suggestion = chosen
    ? suggestionFor(answer, chosen)
    : untried(answer).find(({ diff }) => diff);
  const { file, line, title = "", diff, obstacle } = suggestion ?? {};
  if (!diff) {
    return (
      <p className={styles.status}>
        {withInlineCode(sentences("No rewrite is offered for this finding.", obstacle))}
      </p>
    );
  }
  return (
    <>
      <Toolbar>
        <PatchButtons diff={diff} isTried={false} />
      </Toolbar>
      <p className={styles.status}>
        <span className={styles.mark} data-mark="untried">
          Not tried
        </span>{" "}
        {withInlineCode(title)}{" "}
        <small>
          for {file}:{line}
        </small>
      </p>
      <Diff key={diff} diff={diff} label="The suggested diff" />
      <Footnote>
        <code>whyslow fix</code> runs it, checks its answer and times it.
      </Footnote>
    </>
  );
}
