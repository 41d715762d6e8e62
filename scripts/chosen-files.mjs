import { readdirSync } from "node:fs";

/** The files of a folder with one of these endings, or only those whose names the arguments start. */
export function chosenFiles(folder, ending) {
  const wanted = process.argv.slice(2);
  const files = readdirSync(folder).filter(
    (name) =>
      name.endsWith(ending) &&
      (wanted.length === 0 || wanted.some((start) => name.startsWith(start))),
  );
  if (files.length === 0) throw new Error(`No file in ${folder} matches ${wanted.join(", ")}.`);
  return files.toSorted();
}

/** Peers and real tools come from the environment: none is fetched. */
export const PYTHON = process.env.PYTHON ?? "python3";
