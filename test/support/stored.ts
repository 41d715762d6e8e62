import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const stored = (name: string) => fileURLToPath(new URL(`../format-1/${name}`, import.meta.url));

/** A Report of format 1, kept for good. */
export const storedReport = (study: string) => stored(`${study}.json`);

/** The fragments of that Report's two links. */
export function storedLinks(study: string) {
  const [full, short] = readFileSync(stored(`${study}.links.txt`), "utf8").match(/#.+/g) ?? [];
  return { full, short };
}
