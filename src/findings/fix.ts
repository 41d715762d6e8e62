/** A fix is prose with fenced code. The code comes from real files, so that it can be run and linted. */

export type FixPart =
  { kind: "prose"; text: string } | { kind: "code"; text: string; language: string };

export function fix(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Replaces what follows `name =` or `name=` at the start of a line or an #SBATCH option. */
function fill(source: string, values: Record<string, string>): string {
  return Object.entries(values).reduce((text, [name, value]) => {
    const setting = new RegExp(`^((?:#SBATCH --)?${name} ?= ?).*$`, "m");
    if (!setting.test(text)) throw new Error(`The snippet has no setting named ${name}.`);
    return text.replace(setting, (_, start: string) => start + value);
  }, source);
}

/** `values` are code on one line: quote any text of the user's first. */
export function snippet(
  language: "python" | "sh" | "stan",
  source: string,
  values: Record<string, string> = {},
): string {
  return `\`\`\`${language}\n${fill(source, values).trimEnd()}\n\`\`\``;
}

export function partsOfFix(text: string): FixPart[] {
  const pieces = text.split(/^```(\w*)\n([^]*?)\n```$/m);
  return pieces.flatMap((piece, index): FixPart[] => {
    if (index % 3 === 2) return [{ kind: "code", text: piece, language: pieces[index - 1] }];
    const paragraphs = index % 3 === 0 ? piece.split("\n\n").map((each) => each.trim()) : [];
    return paragraphs.filter(Boolean).map((text) => ({ kind: "prose", text }));
  });
}
