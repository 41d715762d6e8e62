import type { ReactNode } from "react";

/** Prose whose code stands between backticks. */
export function withInlineCode(text: string): ReactNode {
  return text
    .split(/`([^`]+)`/)
    .map((piece, at) => (at % 2 ? <code key={at}>{piece}</code> : piece));
}
