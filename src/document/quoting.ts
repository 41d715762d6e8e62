/** A user's text as one literal in a script or a table that we write. */

/** Characters that break a line, or that a terminal or an editor would obey. */
const UNSAFE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

export function unicodeEscape(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** As a string in Python, on one line. */
export function pythonString(text: string): string {
  return JSON.stringify(text).replace(UNSAFE, unicodeEscape);
}

/** One word for bash, on one line: sbatch refuses a script with a carriage return in it. */
export function shellWord(word: string | number): string {
  const text = String(word);
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text)) return text;
  const escaped = (char: string): string =>
    Array.from(
      new TextEncoder().encode(char),
      (byte) => `\\x${byte.toString(16).padStart(2, "0")}`,
    ).join("");
  const quoted = `'${text.replaceAll("'", "'\\''")}'`;
  return quoted.replace(UNSAFE, (char) => `'$'${escaped(char)}''`);
}

/** A cell of a CSV file that a program must read back exactly. It has no guard against formulas. */
export function quotedCell(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}
