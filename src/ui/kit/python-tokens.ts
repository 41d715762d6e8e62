/** Just enough of Python's tokens to colour it. Any text is accepted. */

export interface Token {
  text: string;
  kind?: "comment" | "string" | "keyword" | "number";
}

const KEYWORDS = `and as assert async await break class continue def del elif else except False finally
  for from global if import in is lambda None nonlocal not or pass raise return True try while with yield`;

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>#.*)`,
    String.raw`(?<string>(?<long>"""|''')(?:\\[^]|[^\\])*?(?:\k<long>|\\?$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?)`,
    String.raw`(?<keyword>(?:${KEYWORDS.split(/\s+/).join("|")})(?![\w\u0080-\uffff]))`,
    String.raw`(?<number>\d[\w.]*)`,
    String.raw`[\w\u0080-\uffff]+`,
  ].join("|"),
  "g",
);
const KINDS = ["comment", "string", "keyword", "number"] as const;

/** The tokens of each line. Lines end where Python ends them. */
export function tokensByLine(source: string): Token[][] {
  const text = source.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const lines: Token[][] = [[]];
  function add(piece: string, kind?: Token["kind"]): void {
    for (const [at, part] of piece.split("\n").entries()) {
      if (at > 0) lines.push([]);
      if (part) lines[lines.length - 1].push({ text: part, kind });
    }
  }
  let done = 0;
  for (const { 0: match, index, groups } of text.matchAll(TOKEN)) {
    const kind = KINDS.find((each) => groups?.[each]);
    if (!kind) continue;
    add(text.slice(done, index));
    add(match, kind);
    done = index + match.length;
  }
  add(text.slice(done));
  return lines;
}
