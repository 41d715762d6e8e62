import { topStatementOf } from "../../syntax/arguments";
import { indent, insertBefore, type Edit } from "../../syntax/edit";
import { spell } from "../../syntax/spell";
import type { Node } from "../../syntax/tree";

/** A function above a node's own statement that remembers its latest results. */
export function remembering(
  at: Node,
  name: string,
  head: string,
  body: string,
  most: number,
): Edit[] {
  const top = topStatementOf(at);
  const cache = spell("functools.lru_cache", top);
  const code = `@${cache.text}(maxsize=${most})\ndef ${name}(${head}):\n${indent(body)}\n\n`;
  return [...cache.edits, ...insertBefore(top, code)];
}
