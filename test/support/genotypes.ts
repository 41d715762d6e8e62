import { computeStats } from "../../src/domains/genetics/stats";
import { Pool } from "../../src/engine/pool";
import { Run } from "../../src/engine/run";
import { chooseStudy } from "../../src/session/choose";
import { identify } from "../../src/session/identify";
import { parseSettings } from "../../src/session/settings";
import { paramsSchema } from "../../src/studies/introgression/params";
import type { Tasks } from "../../src/studies/introgression/tasks";
import { fileOf, inProcess, SILENT } from "./in-process";

type Options = { workers?: number; window?: number; settings?: Record<string, string> };

/** What `whyslow stats` answers, computed from source. */
export async function stats(
  genotypes: string | Uint8Array,
  map: string | Uint8Array | null,
  options: Options = {},
) {
  return statsOf({ "calls.vcf": genotypes, ...(map !== null && { "map.txt": map }) }, options);
}

/** `contents` are by the files' names. */
export async function statsOf(
  contents: Record<string, string | Uint8Array>,
  options: Options = {},
) {
  const refs = Object.entries(contents).map(([name, content]) => fileOf(name, content));
  const { files } = chooseStudy(await identify(refs, ["introgression"]), {
    named: "introgression",
  });
  const { machine, spawn } = inProcess(options.workers ?? 1);
  const pool = new Pool<Tasks>(machine.cores, "introgression", spawn);
  const params = parseSettings(paramsSchema, {
    window: String(options.window ?? ""),
    ...options.settings,
  });
  try {
    return await computeStats(new Run(pool, machine, SILENT), files, params);
  } finally {
    pool.close();
  }
}
