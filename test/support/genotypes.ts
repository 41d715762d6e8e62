import { Readable } from "node:stream";
import { computeStats } from "../../src/domains/genetics/analyse";
import { pipedFile } from "../../src/io/piped";
import { chooseStudy } from "../../src/session/choose";
import { identify } from "../../src/session/identify";
import { withRun } from "../../src/session/run-study";
import { parseSettings } from "../../src/session/settings";
import { study } from "../../src/studies/introgression/study";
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

/** `contents` are by the files' names. A list of parts comes as through a pipe. */
export async function statsOf(
  contents: Record<string, string | Uint8Array | Uint8Array[]>,
  options: Options = {},
) {
  const refs = Object.entries(contents).map(([name, content]) =>
    Array.isArray(content)
      ? pipedFile(name, content[0], Readable.from(content))
      : fileOf(name, content),
  );
  const { files } = chooseStudy(await identify(refs, "introgression"), {
    named: "introgression",
  });
  const params = parseSettings(study.params, {
    window: String(options.window ?? ""),
    ...options.settings,
  });
  const platform = inProcess(options.workers ?? 1);
  const answer = await withRun(study, { params, platform, listener: SILENT }, (run) =>
    computeStats(run, files, params),
  );
  // Many trios are rows of a table until they are printed.
  return answer.trios.length > 1 ? JSON.parse(JSON.stringify(answer)) : answer;
}
