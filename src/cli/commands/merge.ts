import { existsSync } from "node:fs";
import { Command } from "@commander-js/extra-typings";
import { mergeShards } from "../../session/merge";
import { readSavedReport } from "../../session/saved-report";
import { missingError, type ShardFile } from "../../studies/shards";
import { fileAt } from "../files";
import { JSON_OUTPUT, LABEL, OUT } from "../options";
import { prepareOutput } from "../report-output";

export const command = new Command("merge")
  .summary("join the shards of a power run or a scaling sweep into one Report")
  .description(
    "Joins the Reports that the jobs of whyslow slurm saved. It refuses, by name, a shard that is missing, given twice, or of another run.",
  )
  .argument("<shard...>")
  .addOption(LABEL)
  .addOption(OUT)
  .addOption(JSON_OUTPUT)
  .action(async (paths, { label, ...output }) => {
    const absent = paths.filter((path) => path !== "-" && !existsSync(path));
    if (absent.length > 0) throw missingError(absent);
    const refs = paths.map(fileAt);
    const deliver = prepareOutput(output, refs);
    const files: ShardFile[] = [];
    for (const ref of refs) files.push({ name: ref.name, report: await readSavedReport(ref) });
    await deliver(await mergeShards(files, label));
  });
