/** Job scripts are real .sh files, whose variables at the top are filled in here. */

type Word = string | number;

/** One word for bash, on one line: sbatch refuses a script with a carriage return in it. */
export function shellWord(word: Word): string {
  const text = String(word);
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text)) return text;
  const escaped = (char: string): string =>
    Array.from(Buffer.from(char), (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
  const awkward = /[\p{Cc}\u2028\u2029]/gu;
  const quoted = `'${text.replaceAll("'", "'\\''")}'`;
  return quoted.replace(awkward, (char) => `'$'${escaped(char)}''`);
}

/**
 * Fills each empty `name=`, `name=()` and `#SBATCH --name=`. Only numbers go into the last, which no
 * shell reads; null removes its line.
 */
export function fillScript(
  template: string,
  variables: Record<string, Word | readonly Word[]>,
  directives: Record<string, number | null> = {},
): string {
  const blank = /^(#SBATCH --)?([\w-]+)=(?:\(\))?\n/gm;
  return template.replace(blank, (line, isDirective: string | undefined, name: string) => {
    const value = (isDirective ? directives : variables)[name];
    if (value === undefined) return line;
    if (value === null) return "";
    const text =
      typeof value === "object" ? `(${value.map(shellWord).join(" ")})` : shellWord(value);
    return `${isDirective ?? ""}${name}=${text}\n`;
  });
}
