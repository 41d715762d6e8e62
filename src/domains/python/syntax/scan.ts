/** Cuts Python into logical lines, so that syntax which is not known spoils only its own statement. */
import type { Span } from "./tree";

/** CPython allows 100 levels of blocks, and 200 of brackets. */
export const MAX_NESTING = 100;

export interface LogicalLine extends Span {
  indent: number;
  /** Outside brackets: the first colon that could end a header, and the semicolons. */
  colon: number | null;
  semicolons: number[];
}

export interface Scan {
  /** The text, with spaces for comments, line ends and the contents of strings. */
  code: string;
  lines: LogicalLine[];
  strings: Span[];
  comments: Span[];
}

const SPACE = /[ \t\f]+|\\?(?:\r\n?|\n)/y;
const COMMENT = /#[^\r\n]*/y;
const QUOTE = /(r[bft]|[bft]r|[rbuft])?("""|'''|"|')/iy;
const ESCAPE = /\\(?:\r\n|[^{}])?/y;
const NAMED_ESCAPE = /\\N\{[\w -]*\}/y;
const WORD = /[\w\u0080-\uffff]+|:=|[^]/y;
const BARE_POINT = /(?<!\.)\d[\d_]*\.(?!\d)/y;
const CLOSERS: Partial<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** Throws a SyntaxError if a string or bracket is not closed, or they nest too deeply. */
export function scan(text: string): Scan {
  const code = text.split("");
  const found: Omit<Scan, "code"> = { lines: [], strings: [], comments: [] };
  let at = 0;

  function match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(text);
  }
  function blank(length: number): void {
    if (at >= text.length) throw new SyntaxError("A string is not closed");
    code.fill(" ", at, (at += length));
  }

  function passField(depth: number): void {
    at++;
    while (text[at] !== "}" && text[at] !== ":") passToken(depth);
    if (text[at++] === "}") return;
    if (depth > MAX_NESTING) throw new SyntaxError("Fields nest too deeply");
    while (text[at] !== "}") {
      if (text[at] === "{") passField(depth + 1);
      else blank(1);
    }
    at++;
  }

  function passString([opening, prefix = "", quote]: string[], depth: number): void {
    const from = at;
    const hasFields = /[ft]/i.test(prefix);
    at += opening.length;
    while (!text.startsWith(quote, at)) {
      if (text[at] === "\\") {
        blank(((!/r/i.test(prefix) && match(NAMED_ESCAPE)) || match(ESCAPE)!)[0].length);
      } else if (hasFields && text[at] === "{") {
        if (text[at + 1] === "{") blank(2);
        else passField(depth + 1);
      } else if (quote.length === 1 && text[at] === "\n") {
        throw new SyntaxError("A string is not closed");
      } else blank(1);
    }
    at += quote.length;
    found.strings.push({ from, to: at });
  }

  /** Passes a token, or a bracket with all that it holds. False for spaces and comments. */
  function passToken(depth: number): boolean {
    if (at >= text.length || depth > MAX_NESTING || ")]}".includes(text[at])) {
      throw new SyntaxError("Brackets do not match, or nest too deeply");
    }
    const gap = match(SPACE) ?? match(COMMENT);
    if (gap) {
      if (text[at] === "#") found.comments.push({ from: at, to: at + gap[0].length });
      blank(gap[0].length);
      return false;
    }
    const closer = CLOSERS[text[at]];
    const token = match(QUOTE) ?? match(BARE_POINT);
    if (closer) {
      at++;
      while (text[at] !== closer) passToken(depth + 1);
      at++;
    } else if (token?.[2]) passString(token, depth);
    // Lezer does not know a number that ends in its point.
    else if (token) code[(at += token[0].length) - 1] = "0";
    else at += match(WORD)![0].length;
    return true;
  }

  if (text[0] === "\ufeff") blank(1);
  while (at < text.length) {
    const indent = widthOf(match(/[ \t\f]*/y)![0]);
    const line: LogicalLine = { from: -1, to: -1, indent, colon: null, semicolons: [] };
    let lambdas = 0;
    while (at < text.length && text[at] !== "\n" && text[at] !== "\r") {
      const from = at;
      if (!passToken(0)) continue;
      if (line.from < 0) line.from = from;
      line.to = at;
      const token = text.slice(from, at);
      if (token === "lambda") lambdas++;
      else if (token === ";") line.semicolons.push(from);
      else if (token === ":" && lambdas-- <= 0) line.colon ??= from;
    }
    if (line.from >= 0) found.lines.push(line);
    if (at < text.length) passToken(0);
  }
  return { code: code.join(""), ...found };
}

function widthOf(indentation: string): number {
  let width = 0;
  for (const space of indentation) {
    width = space === "\f" ? 0 : space === "\t" ? width + 8 - (width % 8) : width + 1;
  }
  return width;
}
