import { isAbsolute, join } from "node:path";
import { Argument, Command } from "@commander-js/extra-typings";
import { code, heading, paragraph } from "../../document/blocks";
import { shellWord } from "../../document/quoting";
import { InputError } from "../../report/input-error";
import { SET } from "../options";
import { print } from "../print";
import { writeJobs } from "../slurm/folder";
import { powerJobs } from "../slurm/power-jobs";
import { sweepJobs } from "../slurm/sweep-jobs";

function refuse(options: Record<string, unknown>, kind: string): void {
  const given = Object.keys(options).find((name) => options[name] !== undefined);
  if (given) throw new InputError(`--${given} is only for whyslow slurm ${kind}.`);
}

export const command = new Command("slurm")
  .summary("write the Slurm jobs for a power run or a scaling sweep")
  .description(
    "Writes three scripts into a folder, and submits nothing. Run its submit.sh, with any options for sbatch. That submits the shards that are missing and a job that merges them, so run it again after a failure.",
  )
  .usage("power [options] | scale --cores 1,2,4 [options] -- <command...>")
  .addArgument(new Argument("<kind>").choices(["power", "scale"] as const))
  .argument("[command...]", "scale: the program to time")
  .option("--dir <folder>", "for scripts, shards and logs", "whyslow-jobs")
  .addOption(SET)
  .option("--shards <n>", "power: tasks in the job array; by default 10")
  .option("--cores <n|1,2,4>", "power: cores a task, by default 1; scale: a job for each count")
  .option("--samples <n>", "scale: runs at each count")
  .option("--label <text>", "a name for the merged Report")
  .option("--out <file>", "where the merged Report goes; by default report.json in the folder")
  .action((kind, words, { dir, set, shards, cores, samples, ...output }) => {
    if (kind === "power" && words.length > 0)
      throw new InputError("whyslow slurm power takes no command: set its model with --set.");
    if (kind === "power") refuse({ samples }, "scale");
    else refuse({ set, shards }, "power");
    const jobs =
      kind === "power"
        ? powerJobs(set ?? {}, { shards, cores })
        : sweepJobs(words, { cores, samples });

    const report = writeJobs(dir, jobs, output);
    const submit = `${isAbsolute(dir) ? "" : "./"}${join(dir, "submit.sh")}`;
    print([
      paragraph(`Wrote the jobs: ${jobs.description}`),
      heading("Submit them, with any options for sbatch:"),
      code(shellWord(submit), "sh"),
      heading("Once they have run:"),
      code(`whyslow link ${shellWord(report)}`, "sh"),
    ]);
  });
