/** Snippets share helpers, which are real modules beside them. A user gets one script that needs no other. */
import { needsPlugin } from "../layout/filters";
import copyValues from "../snippets/copy_values.py?raw";
import editedCopy from "../snippets/edited_copy.py?raw";
import plainValues from "../snippets/plain_values.py?raw";
import replace from "../snippets/replace.py?raw";

const HELPERS: Record<string, string> = {
  copy_values: copyValues,
  edited_copy: editedCopy,
  plain_values: plainValues,
  replace,
};

const IMPORT = /^(?:import|from) .*\n/gm;

/** For a snippet that reads values through these filters. */
export function withPlugins(snippet: string, filters: readonly number[]): string {
  return filters.some(needsPlugin) ? `import hdf5plugin  # noqa: F401\n${snippet}` : snippet;
}

/** The imports, then the snippet's settings, the helpers, and the rest of the snippet. */
export function withHelpers(snippet: string): string {
  const helperIn = (line: string): string | undefined => HELPERS[line.split(" ")[1]];
  const helpers = (snippet.match(IMPORT) ?? []).flatMap((line) => helperIn(line) ?? []);
  if (helpers.length === 0) return snippet;
  const imports = new Set([snippet, ...helpers].flatMap((code) => code.match(IMPORT) ?? []));
  const bodyOf = (code: string): string => code.replace(IMPORT, "").trim();
  const [settings, ...rest] = bodyOf(snippet).split("\n\n");
  const head = [...imports].filter((line) => !helperIn(line));
  const plainFirst = head.toSorted((a, b) => b[0].localeCompare(a[0]) || a.localeCompare(b));
  return [
    `${plainFirst.join("")}\n${settings}`,
    ...helpers.map(bodyOf),
    rest.join("\n\n").trim(),
  ].join("\n\n\n");
}
