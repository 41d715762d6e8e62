import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The text of each file under these folders whose name matches. */
export function sourcesIn(folders: string[], name: RegExp) {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((path) => name.test(path))
      .map((path) => readFileSync(join(folder, path), "utf8")),
  );
}
