import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { slow } from "./support/slow";
import { timedView } from "./support/timed-view";
import { keyed } from "./support/views";
import { workspace } from "./support/workspace";

const here = workspace();
const MODEL = "--set replicates=6 --set length=5000 --set haplotypes=3 --set samples=3";

/** Each file with its #SBATCH lines. A shard's time limit is predicted from a trial here. */
function jobsIn(folder: string) {
  const directivesOf = (name: string) =>
    here
      .read(`${folder}/${name}`)
      .match(/(?<=^#SBATCH ).*/gm)
      ?.map((line) => (name === "shard.sh" ? line.replace(/(?<=--time=)\d+/, "N") : line)) ?? [];
  const files = readdirSync(here.path(folder)).map((name) => [
    name,
    name.endsWith(".sh") ? keyed(directivesOf(name), (line) => line.split("=")[0]) : "folder",
  ]);
  return Object.fromEntries(files);
}

describe("slurm", () => {
  test("writes the jobs of a power run", () => {
    here.output(`slurm --cores 4 power ${MODEL} --shards 2`);
    expect(jobsIn("whyslow-jobs")).toMatchPin("slurm/power-jobs");
  });

  test("writes the jobs of a sweep, which run and merge", () => {
    const options = "--dir=sweep --cores 1 --samples 2 --label=-x --out merged.json";
    here.output(`slurm scale ${options} -- echo --dir {cores}`);
    expect(jobsIn("sweep")).toMatchPin("slurm/sweep-jobs");

    expect([here.script("sweep/shard.sh", ["1"]), here.script("sweep/merge.sh")]).toEqual([0, 0]);
    expect(readdirSync(here.path("sweep/shards"))).toEqual(["shard-1-of-1.json"]);
    expect(JSON.parse(here.read("merged.json"))).toMatchObject({
      label: "-x",
      input: { commands: [{ argv: ["echo", "--dir", "{cores}"] }] },
      scaling: [{ workers: 1, seconds: { length: 2 } }],
    });
  });
});

slow("slurm", () => {
  test("writes the jobs of a power run, which run and merge", () => {
    here.output(`slurm power ${MODEL} --set workers=1 --shards 2 --dir power`);
    const statuses = ["1", "2"].map((task) =>
      here.script("power/shard.sh", [], { SLURM_ARRAY_TASK_ID: task }),
    );
    expect([...statuses, here.script("power/merge.sh")]).toEqual([0, 0, 0]);
    const { input, params, answer } = timedView(JSON.parse(here.read("power/report.json")));
    expect({ input, params, answer }).toMatchPin("slurm/power-report");
  });
});
