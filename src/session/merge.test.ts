import { beforeAll, describe, expect, it } from "vitest";
import { runStudy } from "../../test/support/in-process";
import { SMALL } from "../../test/support/power";
import { functionTotals, allRows } from "../analysis/call-tree";
import { linkFragment } from "./links/share";
import { mergeShards } from "./merge";
import { openLink, openSavedReport } from "./open-report";

const MODEL = { ...SMALL, length: "30000", replicates: "41", workers: "1" };

async function shard(
  part: number,
  of: number,
  settings = {},
  name = `shard-${part}-of-${of}.json`,
) {
  const report = await runStudy({}, { ...MODEL, shard: `${part}/${of}`, ...settings }, "power");
  return { name, report: await openSavedReport(JSON.stringify(report), name) };
}

describe("merging a power run", () => {
  let whole;
  let shards;
  beforeAll(async () => {
    whole = await runStudy({}, MODEL, "power");
    shards = [await shard(1, 3), await shard(2, 3, { workers: "2" }), await shard(3, 3)];
  });

  it("gives the answer of a single run, from shards in any order", async () => {
    const merged = await mergeShards(shards.toReversed(), "all");
    expect(merged.answer).toEqual(whole.answer);
    expect(merged).toMatchObject({ label: "all", params: whole.params, input: { shards: 3 } });
    expect(merged.params).not.toHaveProperty("shard");
    expect(merged.scaling).toEqual(
      shards[0].report.scaling.map((point) => ({ ...point, during: undefined })),
    );
  });

  it("gives it from a shard for each replicate too, in a small Report that opens again", async () => {
    const many = [];
    for (let part = 1; part <= 41; part++) many.push(await shard(part, 41));
    const merged = await openSavedReport(JSON.stringify(await mergeShards(many)), "merged.json");
    expect(merged.answer).toEqual(whole.answer);
    expect(merged.lanes).toHaveLength(24);
    const calls = functionTotals(allRows(merged.tree)).map(({ frame, calls }) => [
      merged.frames[frame].name,
      calls,
    ]);
    expect(Object.fromEntries(calls).Replicates).toBe(41);
    expect((await linkFragment(merged, "short")).length).toBeLessThan(3700);
  });

  it("refuses missing and doubled shards by name", async () => {
    const [first, second, third] = shards;
    await expect(mergeShards([first, third])).rejects.toThrow("shard-2-of-3.json is missing");
    await expect(mergeShards([{ ...second, name: "b.json" }])).rejects.toThrow(
      "shard 1 of 3, shard 3 of 3 are missing",
    );
    await expect(mergeShards([...shards, { ...second, name: "copy.json" }])).rejects.toThrow(
      "copy.json: shard 2 of 3 is given twice: shard-2-of-3.json holds it too",
    );
    await expect(mergeShards([...shards, third])).rejects.toThrow(
      "shard-3-of-3.json: this shard is given twice",
    );
  });

  it.each([
    [3, { seed: "2" }, "“Seed” (--set seed) is 2, and that of shard-1-of-3.json is 1"],
    [3, { gamma: "0.2" }, "“Pulse size” (--set gamma) is 0.2"],
    [3, { haplotypes: "6,6,6,5" }, "“Haplotypes” (--set haplotypes) is [6,6,6,5]"],
    [3, { replicates: "42" }, "“Replicates” (--set replicates) is 42"],
    [3, { falsePositiveRate: "0.1" }, "“False-positive rate” (--set falsePositiveRate) is 0.1"],
    [4, {}, "number of shards is 4"],
  ])("blames the odd one out, even when it comes first: case %#", async (of, settings, cause) => {
    const odd = await shard(2, of, settings, "odd.json");
    await expect(mergeShards([odd, shards[0], shards[2]])).rejects.toThrow(
      `odd.json: this shard is of another run: its ${cause}`,
    );
  });

  it("refuses a whole run, a shard from a link, a damaged one and one of another simulator", async () => {
    const linked = await openLink(`#${await linkFragment(shards[1].report, "full")}`);
    const [short, newer] = [structuredClone(shards[1].report), structuredClone(shards[1].report)];
    short.answer.values.null.fd.pop();
    newer.input.simulated.version++;
    const withSecond = (report) => mergeShards(shards.with(1, { name: "x.json", report }));
    await expect(withSecond(whole)).rejects.toThrow("x.json: this is not a shard");
    await expect(withSecond(linked)).rejects.toThrow("x.json: this is not a shard");
    await expect(withSecond(short)).rejects.toThrow("x.json: this shard is damaged");
    await expect(withSecond(newer)).rejects.toThrow(
      "x.json: this shard is of another run: its simulator's",
    );
  });
});
