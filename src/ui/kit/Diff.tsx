import { parsePatch } from "diff";
import { useMemo, type ReactNode } from "react";
import styles from "./diff.module.css";
import { tokensByLine, type Token } from "./python-tokens";
import { Tokens } from "./Tokens";

interface Row {
  kind: "heading" | "same" | "added" | "removed";
  /** In the text before the change. */
  line?: number;
  tokens: Token[];
}

const SIGNS = { heading: "", same: " ", added: "+", removed: "-" };
const MOST_ROWS = 2000;

function rowsOf(diff: string): Row[] {
  return parsePatch(diff).flatMap(({ newFileName = "", hunks }) =>
    hunks.flatMap(({ oldStart, lines }, at): Row[] => {
      let line = oldStart;
      const rows = lines
        .filter((text) => !text.startsWith("\\"))
        .map((text): Row => {
          const kind = text[0] === "+" ? "added" : text[0] === "-" ? "removed" : "same";
          const [tokens] = tokensByLine(text.slice(1));
          return { kind, line: kind === "added" ? undefined : line++, tokens };
        });
      const heading = at === 0 ? newFileName.replace(/^b\//, "") : "⋯";
      return [{ kind: "heading", tokens: [{ text: heading }] }, ...rows];
    }),
  );
}

/** What cannot be read as a diff is shown as it is. */
function rowsOrText(diff: string): Row[] {
  try {
    return rowsOf(diff);
  } catch {
    return diff.split("\n").map((text) => ({ kind: "same", tokens: [{ text }] }));
  }
}

/** A unified diff of Python, with the line numbers of the original. */
export function Diff({ diff, label }: { diff: string; label: string }): ReactNode {
  const rows = useMemo(() => rowsOrText(diff), [diff]);
  return (
    <div className={styles.diff} role="group" aria-label={label} tabIndex={0}>
      {rows.slice(0, MOST_ROWS).map(({ kind, line, tokens }, at) => (
        <div key={at} data-change={kind}>
          {kind !== "heading" && <small>{line}</small>}
          <code>
            {SIGNS[kind]}
            {kind !== "heading" && " "}
            <Tokens tokens={tokens} />
          </code>
        </div>
      ))}
      {rows.length > MOST_ROWS && <small>The download has the rest.</small>}
    </div>
  );
}
