/** Takes statements away together with their comments, to put them elsewhere. */
import { codeOf, fitted, removeStatements, type Edit } from "../../syntax/edit";
import { blockOf, moduleOf } from "../../syntax/query";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, Statement } from "../../syntax/tree";

/** With the comment lines just above it and the comment after it. Null if it shares a line. */
function linesOf(statement: Statement): (Edit & { comments: string[] }) | null {
  const { text, comments } = moduleOf(statement);
  let from = text.lastIndexOf("\n", statement.from) + 1;
  const rest = /^[ \t]*(?:#.*)?(?:\r?\n|$)/.exec(text.slice(statement.to));
  if (text.slice(from, statement.from).trim() || !rest) return null;
  const above: string[] = [];
  for (const comment of comments.filter(({ to }) => to <= from).toReversed()) {
    const start = text.lastIndexOf("\n", comment.from) + 1;
    const isNext = /^\r?\n$/.test(text.slice(comment.to, from));
    if (!isNext || text.slice(start, comment.from).trim()) break;
    above.unshift(text.slice(comment.from, comment.to).trimEnd());
    from = start;
  }
  return { from, to: statement.to + rest[0].length, text: "", comments: above };
}

export const movedCode = (statements: Statement[], edits: Edit[] = []): string[] =>
  statements.flatMap((each) => [...(linesOf(each)?.comments ?? []), codeOf([each], edits)]);

/** `instead` is a line that takes the place of the first. */
export function takeAway(statements: Statement[], instead?: string): Edit[] {
  return statements.flatMap((statement, at) => {
    const [lines, block] = [linesOf(statement), blockOf(statement)];
    const empties = statement === block[0] && block.every((each) => statements.includes(each));
    const code = (at === 0 && instead) || (empties && "pass");
    if (!lines)
      return code
        ? { from: statement.from, to: statement.to, text: code }
        : removeStatements(statement);
    const margin = /^[ \t]*/.exec(moduleOf(statement).text.slice(lines.from))![0];
    return {
      from: lines.from,
      to: lines.to,
      text: code ? margin + fitted(`${code}\n`, statement) : "",
    };
  });
}

/** Puts a name or a call in an expression's place, where its parentheses are no longer needed. */
export function standIn(node: Expression, code: string): Edit {
  const { parens } = node;
  const { text } = moduleOf(node);
  const isApart = parens && !/\w/.test(text.charAt(parens.from - 1) + text.charAt(parens.to));
  return isApart ? { from: parens.from, to: parens.to, text: code } : replaceExpression(node, code);
}
