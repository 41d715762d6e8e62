import { existsSync } from "node:fs";
import { InputError } from "../../report/input-error";
import { mergeShards } from "../../session/merge";
import { readSavedReport } from "../../session/saved-report";
import { missingError, type ShardFile } from "../../studies/shards";
import { command } from "../command";
import { fileAt } from "../files";
import { prepareOutput, REPORT_OPTIONS } from "../report-output";

const usage = "merge SHARD… [options]";

export default command({
  summary: "join the shards of a power run or a scaling sweep into one Report",
  usage,
  about:
    "Joins the Reports that the jobs of whyslow slurm saved. It refuses, by name, a shard that is\nmissing, given twice, or of another run.",
  options: REPORT_OPTIONS,
  async run(paths, { label, ...output }) {
    if (paths.length === 0) throw new InputError(`Usage: whyslow ${usage}`);
    const absent = paths.filter((path) => path !== "-" && !existsSync(path));
    if (absent.length > 0) throw missingError(absent);
    const refs = paths.map(fileAt);
    const deliver = prepareOutput(
      output,
      refs.map((ref) => ({ ref, kind: "json" })),
    );
    const files: ShardFile[] = [];
    for (const ref of refs) files.push({ name: ref.name, report: await readSavedReport(ref) });
    await deliver(await mergeShards(files, label));
  },
});
