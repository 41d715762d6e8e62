import { isAbsolute, join } from "node:path";
import { shellWord } from "../../document/quoting";
import { blocks, paragraph } from "../../document/terminal";
import { InputError } from "../../report/input-error";
import { command } from "../command";
import { SET_OPTION, settingsOf } from "../settings";
import { writeJobs } from "../slurm/folder";
import { powerJobs } from "../slurm/power-jobs";
import { sweepJobs } from "../slurm/sweep-jobs";

const POWER_USAGE = "slurm power [--set NAME=VALUE]… [--shards N] [options]";
const SWEEP_USAGE = "slurm scale --cores 1,2,4 [options] -- COMMAND…";

function refuse(options: Record<string, unknown>, kind: string): void {
  const given = Object.keys(options).find((name) => options[name] !== undefined);
  if (given) throw new InputError(`--${given} is only for whyslow slurm ${kind}.`);
}

export default command({
  summary: "write the Slurm jobs for a power run or a scaling sweep",
  usage: `${POWER_USAGE}\n       whyslow ${SWEEP_USAGE}`,
  about: `Writes three scripts into a folder, and submits nothing. Run its submit.sh, with any options for sbatch.
That submits the shards that are missing and a job that merges them, so run it again after a failure.`,
  options: {
    dir: { value: "FOLDER", help: "for scripts, shards and logs; by default whyslow-jobs" },
    set: { ...SET_OPTION, help: "power: set a parameter; see whyslow run --help" },
    shards: { value: "N", help: "power: tasks in the job array; by default 10" },
    cores: {
      value: "N|1,2,4",
      help: "power: cores a task, by default 1; scale: a job for each count",
    },
    samples: { value: "N", help: "scale: runs at each count" },
    label: { value: "TEXT", help: "a name for the merged Report" },
    out: { value: "FILE", help: "where the merged Report goes; by default FOLDER/report.json" },
  },
  async run([kind, ...words], { dir = "whyslow-jobs", set, shards, cores, samples, ...output }) {
    const isPower = kind === "power" && words.length === 0;
    if (!isPower && kind !== "scale") {
      throw new InputError(`Usage: whyslow ${POWER_USAGE}, or whyslow ${SWEEP_USAGE}`);
    }
    if (isPower) refuse({ samples }, "scale");
    else refuse({ set, shards }, "power");
    const jobs = isPower
      ? powerJobs(settingsOf(set), { shards, cores })
      : sweepJobs(words, { cores, samples });

    const report = writeJobs(dir, jobs, output);
    const submit = `${isAbsolute(dir) ? "" : "./"}${join(dir, "submit.sh")}`;
    console.log(
      blocks([
        paragraph(`Wrote the jobs: ${jobs.description}`),
        `Submit them, with any options for sbatch:\n  ${shellWord(submit)}`,
        `Once they have run:\n  whyslow link ${shellWord(report)}`,
      ]),
    );
  },
});
