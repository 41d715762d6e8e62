import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The first release's studies, and those added since. */
const FOLDERS = ["format-1", "format-1-added"];

function stored(name: string) {
  const paths = FOLDERS.map((each) =>
    fileURLToPath(new URL(`../${each}/${name}`, import.meta.url)),
  );
  return paths.find(existsSync) ?? paths[0];
}

/** A Report of format 1, kept for good. */
export const storedReport = (study: string) => stored(`${study}.json`);

/** The fragments of that Report's two links. */
export function storedLinks(study: string) {
  const [full, short] = readFileSync(stored(`${study}.links.txt`), "utf8").match(/#.+/g) ?? [];
  return { full, short };
}
