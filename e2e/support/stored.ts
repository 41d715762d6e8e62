import { fileURLToPath } from "node:url";

/** A Report of format 1, kept for good. */
export const storedReport = (study: string) =>
  fileURLToPath(new URL(`../../test/format-1/${study}.json`, import.meta.url));
