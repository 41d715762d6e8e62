/** Lezer's concrete tree of one statement, and ways to cut up a node's parts. */
import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import type { Span } from "./tree";

export interface Piece extends Span {
  name: string;
  text: string;
  parts: Piece[];
}

const MAX_DEPTH = 400;
const strict = parser.configure({ strict: true });

/** Parses `code`, which stands for `text` from `offset` on. Throws a SyntaxError if it cannot. */
export function parsePiece(code: string, text: string, offset: number): Piece {
  function convert(node: SyntaxNode, depth: number): Piece {
    if (node.type.isError || depth > MAX_DEPTH) throw new SyntaxError("Not understood");
    const parts = [];
    for (let part = node.firstChild; part; part = part.nextSibling) {
      parts.push(convert(part, depth + 1));
    }
    const [from, to] = [node.from + offset, node.to + offset];
    return { name: node.name, from, to, text: text.slice(from, to), parts };
  }
  // Lezer takes `print` for Python 2's statement, and knows no bare `yield`. Both pass as names.
  const known = code.replace(/\bprint\b|\byield(?= *(?:\)|$))/g, "_____");
  return convert(strict.parse(`${known}\n`).topNode, 0).parts[0];
}

/** The runs of pieces between those of a name. */
export function split(pieces: Piece[], name: string): Piece[][] {
  const runs: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece.name === name) runs.push([]);
    else runs.at(-1)!.push(piece);
  }
  return runs;
}

export const commaSeparated = (pieces: Piece[]): Piece[][] =>
  split(pieces, ",").filter((run) => run.length > 0);

export const named = (pieces: Piece[], name: string): Piece | undefined =>
  pieces.find((piece) => piece.name === name);

/** Python takes names that look alike, such as the two mus, for one. */
export const identifier = ({ text }: { text: string }): string => text.normalize("NFKC");
