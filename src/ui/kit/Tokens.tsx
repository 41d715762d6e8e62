import type { ReactNode } from "react";
import type { Token } from "./python-tokens";

/** A line of data pasted into a script may be megabytes long. */
export const LONGEST_LINE = 400;

export function Tokens({ tokens }: { tokens: readonly Token[] }): ReactNode {
  const spans: ReactNode[] = [];
  let room = LONGEST_LINE;
  for (const [at, { text, kind }] of tokens.entries()) {
    spans.push(
      <span key={at} data-token={kind}>
        {text.slice(0, room)}
      </span>,
    );
    if ((room -= text.length) < 0) return [...spans, "…"];
  }
  return spans;
}
