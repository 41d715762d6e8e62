import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SHARED = fileURLToPath(new URL("../../../shared/", import.meta.url));

/** Real files with known answers live beside the checkout. Tests of them are skipped without it. */
export const hasShared = existsSync(join(SHARED, "genotypes"));

export const shared = (path: string) => join(SHARED, path);
export const sharedJson = (path: string) => JSON.parse(readFileSync(shared(path), "utf8"));
export const sample = (name: string) =>
  fileURLToPath(new URL(`../../public/samples/${name}`, import.meta.url));

/** A folder for a test file's own files. Pass the runner's `afterAll`, which removes it. */
export function scratch(afterAll: (cleanUp: () => void) => void) {
  let folder: string | undefined;
  afterAll(() => {
    if (folder) rmSync(folder, { recursive: true, force: true });
    folder = undefined;
  });
  const path = (name: string) => join((folder ??= mkdtempSync(join(tmpdir(), "whyslow-"))), name);
  return {
    path,
    write(name: string, content: string | Uint8Array) {
      writeFileSync(path(name), content);
      return path(name);
    },
  };
}
