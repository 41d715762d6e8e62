import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { sniff } from "../io/sniff";
import type { FileRef } from "../io/source";
import { formatCount } from "../report/format";
import { fileError } from "../report/input-error";
import { MAX_FOLDER_FILES } from "../session/choose";
import { identify, type IdentifiedFile } from "../session/identify";
import type { StudyId } from "../studies/table";
import { companionsBeside } from "./companions";
import { onFile } from "./on-file";
import { readPipe } from "./pipe";
import { regularFile } from "./regular-file";

export function fileAt(path: string): FileRef {
  return regularFile(path) ?? onFile(path, () => readPipe(path));
}

/** A folder counts as the files in it. */
function pathsIn(operand: string): string[] {
  const isFolder = (path: string): boolean =>
    onFile(path, () => path !== "-" && statSync(path).isDirectory());
  const paths = [operand];
  for (const path of paths) {
    if (!isFolder(path)) continue;
    const names = onFile(path, () => readdirSync(path)).filter((name) => !name.startsWith("."));
    if (paths.length + names.length > MAX_FOLDER_FILES) {
      const cause = `this folder holds more than ${formatCount(MAX_FOLDER_FILES)} files, the limit.`;
      throw fileError(operand, null, cause);
    }
    names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    paths.push(...names.map((name) => join(path, name)));
  }
  const files = paths.filter((path) => !isFolder(path));
  if (files.length === 0) throw fileError(operand, null, "this folder is empty.");
  return files;
}

/** The file of --populations is the map whatever it looks like, and no other file is. */
export async function inputFiles(
  paths: readonly string[],
  populations?: string,
  study?: StudyId,
): Promise<IdentifiedFile[]> {
  const given = paths.flatMap(pathsIn).map(fileAt);
  const refs = [...given, ...companionsBeside(given, fileAt)];
  const files = await identify(refs, study);
  if (populations === undefined) return files;
  const { ref, kind } = sniff(fileAt(populations));
  if (kind !== "text") {
    const cause = `--populations needs a population map, and this is ${kind.toUpperCase()}.`;
    throw fileError(populations, null, cause);
  }
  const map = { role: "population map", confidence: "certain" } as const;
  const stray = files.find(({ matches }) => matches.get("introgression")?.role === map.role);
  if (stray) {
    throw fileError(
      stray.ref.name,
      "line 1",
      "this is not a genotype file: a VCF begins with ##fileformat=VCF, and a matrix has only 0 and 1.",
    );
  }
  return [...files, { ref, kind, matches: new Map([["introgression", map]]) }];
}
