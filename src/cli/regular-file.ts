import { accessSync, constants, statSync } from "node:fs";
import { resolve } from "node:path";
import type { FileRef } from "../io/source";
import { fileError } from "../report/input-error";
import { onFile } from "./on-file";

/** Null for a pipe or a device. */
export function regularFile(path: string): FileRef | null {
  return onFile(path, () => {
    const stats = path === "-" ? null : statSync(path);
    if (stats?.isDirectory()) throw fileError(path, null, "this is a folder, not a file.");
    if (!stats?.isFile()) return null;
    accessSync(path, constants.R_OK);
    return { name: path, size: stats.size, path: resolve(path) };
  });
}
