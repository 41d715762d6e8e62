/**
 * Edits that keep a file's comments, indentation and line ends. New code is written as if it stood
 * at the margin, with "\n" between its lines and a tab for each level of its own.
 */
import { blockOf, contains, descendants, is, isExpression, isStatement, moduleOf } from "./query";
import { scan } from "./scan";
import { attempt } from "./statements";
import { spanning, type Module, type Node, type Span, type Statement } from "./tree";

export interface Edit extends Span {
  text: string;
  /** Of insertions at one place, the lowest goes first. Otherwise they stay as listed. */
  rank?: number;
}

type Statements = Statement | readonly Statement[];
const listOf = (statements: Statements): readonly Statement[] =>
  "kind" in statements ? [statements] : statements;

/** Offsets are those of the unedited text. An edit given twice is made once; overlaps throw. */
export function applyEdits(text: string, edits: readonly (Edit | readonly Edit[])[]): string {
  const distinct = new Map(
    edits.flat().map((edit) => [`${edit.from} ${edit.to} ${edit.text}`, edit]),
  );
  const sorted = [...distinct.values()].sort(
    (a, b) => a.from - b.from || a.to - b.to || (a.rank ?? 0) - (b.rank ?? 0),
  );
  let result = "";
  let at = 0;
  for (const edit of sorted) {
    if (edit.from < at) throw new RangeError("Edits overlap");
    result += text.slice(at, edit.from) + edit.text;
    at = edit.to;
  }
  return result + text.slice(at);
}

const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

function startOfLine(text: string, offset: number): number {
  while (offset > 0 && !"\r\n".includes(text[offset - 1])) offset--;
  return offset === 0 && text[0] === "\ufeff" ? 1 : offset;
}

function startOfNextLine(text: string, offset: number): number {
  const rest = /[^\r\n]*(?:\r\n?|\n)?/y;
  rest.lastIndex = offset;
  return offset + rest.exec(text)![0].length;
}

/** What stands before a node on its line. */
function lead(node: Node): string {
  const { text } = moduleOf(node);
  return text.slice(startOfLine(text, node.from), node.from).replace(/^\s*\f/, "");
}

const beginsLine = (node: Node): boolean => lead(node).trim() === "";
const marginOf = (node: Node): string => /^[ \t]*/.exec(lead(node))![0];

function unitOf(module: Module): string {
  const inner = descendants(module).find(
    (node) => isStatement(node) && beginsLine(node) && lead(node),
  );
  return inner ? lead(inner) : "    ";
}

/** The indentation that a statement has, or would have on a line of its own. */
function indentationOf(statement: Statement): string {
  const [first] = blockOf(statement);
  if (beginsLine(first)) return lead(first);
  return marginOf(first.parent!) + unitOf(moduleOf(statement));
}

/** Changes each line that is not blank and does not begin inside a string. */
function mapLines(code: string, change: (line: string) => string): string {
  const strings = attempt(() => scan(code).strings) ?? [];
  return code.replace(/[^\r\n]+/g, (line, at: number) =>
    !line.trim() || strings.some(({ from, to }) => from < at && at < to) ? line : change(line),
  );
}

/** One level deeper. */
export const indent = (code: string, by = "\t"): string => mapLines(code, (line) => by + line);

/** Takes off the first line's indentation, or a given one. */
export const dedent = (code: string, by = /^[ \t]*/.exec(code)![0]): string =>
  mapLines(code, (line) => (line.startsWith(by) ? line.slice(by.length) : line.trimStart()));

/** New code in the file's style, to follow a margin that is already there. */
export function fitted(code: string, at: Node, margin = marginOf(at)): string {
  if (!/[\r\n]/.test(code)) return code;
  const module = moduleOf(at);
  const unit = unitOf(module);
  return mapLines(code, (line) => margin + line.replace(/^\t+/, (tabs) => unit.repeat(tabs.length)))
    .replace(/^[ \t]+/, "")
    .replace(/\r\n?|\n/g, lineEndOf(module.text));
}

/**
 * An expression, or statements in a row with their comments, as code that can go elsewhere. Those of
 * the edits that lie inside are made.
 */
export function codeOf(
  region: Node | readonly Statement[],
  edits: readonly (Edit | readonly Edit[])[] = [],
): string {
  const nodes = "kind" in region ? [region] : region;
  const [first, last] = [nodes[0], nodes.at(-1)!];
  const { text } = moduleOf(first);
  const span = spanning(first, last);
  const isWhole = isStatement(first) && isStatement(last) && beginsLine(first) && !isCrowded(last);
  if (isWhole) {
    span.from = startOfLine(text, first.from);
    span.to = startOfNextLine(text, last.to);
  }
  const inside = edits
    .flat()
    .filter((edit) => contains(span, edit))
    .map((edit) => ({ ...edit, from: edit.from - span.from, to: edit.to - span.from }));
  const edited = applyEdits(text.slice(span.from, span.to), inside)
    .replace(/\r\n?/g, "\n")
    .trimEnd();
  const code = dedent(edited, marginOf(first));
  if (is(first, "If") && first.isElif) return code.replace(/^elif/, "if");
  const isBroken = isExpression(first) && attempt(() => scan(`${code}\n_`).lines.length) !== 2;
  return isBroken ? `(${code})` : code;
}

/** It shares its line with a header or another statement. */
function isCrowded(statement: Statement): boolean {
  const block = blockOf(statement);
  return !beginsLine(statement) || block[block.indexOf(statement) + 1]?.line === statement.endLine;
}

/** Gives each statement of a block a line of its own, if this one lacks it. */
function unfold(statement: Statement): Edit[] {
  if (!isCrowded(statement)) return [];
  const { text } = moduleOf(statement);
  const lineBreak = lineEndOf(text) + indentationOf(statement);
  return blockOf(statement).flatMap((each, at, block) => {
    if (beginsLine(each)) return [];
    const from = at > 0 ? block[at - 1].to : text.lastIndexOf(":", each.from) + 1;
    return { from, to: each.from, text: lineBreak };
  });
}

const chainHead = (statement: Statement): Statement =>
  is(statement, "If") && statement.isElif ? chainHead(statement.parent as Statement) : statement;

/** Above the comments that introduce the statement. For an `elif`, before its `if`. */
export function insertBefore(anchor: Statement, code: string): Edit[] {
  const statement = chainHead(anchor);
  const { text, comments } = moduleOf(statement);
  const margin = indentationOf(statement);
  const lines = fitted(code, statement, margin) + lineEndOf(text);
  if (!beginsLine(statement)) {
    return [
      ...unfold(statement),
      { from: statement.from, to: statement.from, text: lines + margin },
    ];
  }
  let at = startOfLine(text, statement.from);
  // Comments at the top of a file are its own: a shebang, an encoding, a licence.
  const isFirst = statement === moduleOf(statement).body[0];
  for (const { from, to } of isFirst ? [] : comments.toReversed()) {
    if (to > at) continue;
    const start = startOfLine(text, from);
    if (startOfNextLine(text, to) !== at || text.slice(start, from) !== margin) break;
    at = start;
  }
  return [{ from: at, to: at, text: margin + lines }];
}

export function insertAfter(anchor: Statement, code: string): Edit[] {
  const statement = chainHead(anchor);
  const { text } = moduleOf(statement);
  const margin = indentationOf(statement);
  const lines = margin + fitted(code, statement, margin);
  const isFollowed = blockOf(statement).some(
    (each) => each.from > statement.from && each.line === statement.endLine,
  );
  const at = isFollowed ? statement.to : startOfNextLine(text, statement.to);
  const added = "\r\n".includes(text[at - 1]) ? lines + lineEndOf(text) : lineEndOf(text) + lines;
  return [...unfold(statement), { from: at, to: at, text: added, rank: -2 - margin.length }];
}

/** The comments in a span that new code does not bring along. */
function lostComments({ text, comments }: Module, span: Span, code: string): string[] {
  return comments
    .filter((comment) => contains(span, comment))
    .map(({ from, to }) => text.slice(from, to).trimEnd())
    .filter((comment, at, all) => !code.includes(comment) && all.indexOf(comment) === at);
}

/** Of one statement, or several in a row. Comments from inside them go above the new code. */
export function replaceStatements(statements: Statements, code: string): Edit[] {
  const list = listOf(statements);
  const [first, last] = [list[0], list.at(-1)!];
  const module = moduleOf(first);
  const span = spanning(first, last);
  const trailing = /^[ \t;]*(#.*)?/.exec(
    module.text.slice(span.to, startOfNextLine(module.text, span.to)),
  )!;
  const comment = trailing[1]?.trimEnd();
  // The comment after a block's last line is about that line, and not about what replaces the block.
  if (comment && (code.includes(comment) || last.children.some(isStatement)))
    span.to += trailing[0].length;
  let lines = [...lostComments(module, span, code), code].join("\n");
  if (chainHead(first) !== first) lines = `else:\n${indent(lines)}`;
  const edit = { ...span, text: fitted(lines, first, indentationOf(first)) };
  if (!/\n|:\s/.test(lines)) return [edit];
  return [...[first, last].flatMap(unfold).filter((gap) => !contains(span, gap)), edit];
}

/** Their comments stay. Give all that leave a block at once, so that an emptied one gets `pass`. */
export function removeStatements(statements: Statements): Edit[] {
  const list = listOf(statements);
  return list.flatMap((statement) => {
    const block = blockOf(statement);
    const empties = statement === block[0] && block.every((each) => list.includes(each));
    if ((empties && chainHead(statement) === statement) || isCrowded(statement)) {
      return replaceStatements(statement, "pass");
    }
    const module = moduleOf(statement);
    const { text } = module;
    const span = {
      from: startOfLine(text, statement.from),
      to: startOfNextLine(text, statement.to),
    };
    const kept = lostComments(module, span, "").map(
      (comment) => lead(statement) + comment + lineEndOf(text),
    );
    return { ...span, text: kept.join("") };
  });
}
