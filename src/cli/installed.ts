import { fileURLToPath } from "node:url";

/** A path under dist/. The build puts every module of the command directly in dist/node. */
export function installed(path: string): string {
  const here = import.meta.url;
  return fileURLToPath(new URL(`../${path}`, here));
}
