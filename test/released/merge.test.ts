/**
 * Jobs may be in the queue while whyslow is updated. The release wrote the files in shards/, whose
 * timelines were then cut short.
 */
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { fixedView } from "./support/views";
import { workspace } from "./support/workspace";

const here = workspace();
const shard = (name: string) => fileURLToPath(new URL(`shards/${name}.json`, import.meta.url));

test("merge joins the shards of a power run, in any order", () => {
  const options = ["--out=merged.json", "--label=joined", "--json"];
  const report = here.json(["merge", ...options, shard("power-2"), shard("power-1")]);
  expect(fixedView(report)).toMatchPin("merge/power");
  expect(JSON.parse(here.read("merged.json"))).toEqual(report);
});

test("merge joins the shards of a sweep, one of them from standard input", () => {
  const input = readFileSync(shard("sweep-2"));
  const report = here.json(["merge", shard("sweep-1"), "-", "--json"], { input });
  expect(fixedView(report)).toMatchPin("merge/sweep");
});

test("merge refuses a run that lacks a shard", () => {
  expect(here.run(["merge", shard("power-1")])).toMatchObject({ status: 2, stdout: "" });
});
