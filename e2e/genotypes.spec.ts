import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { differences } from "../test/support/close";
import { whyslow, whyslowJson } from "../test/support/command";
import { expectedAnswer, publicCounts, QUARTETS } from "../test/support/expected-genotypes";
import { hasShared, sample, scratch, shared } from "../test/support/fixtures";
import { downloaded, drop, expect, savedReport, settle, test } from "./support/app";

const VCF = sample("simulated.vcf.bgz");
const MAP = sample("simulated.populations.txt");
const files = scratch(test.afterAll);
const commandAnswer = (...flags: string[]) =>
  whyslowJson(["stats", VCF, "--populations", MAP, ...flags]).trios[0];

/** It is there as soon as the file is read, before the timings end. */
async function statisticIn(page: Page, name: string) {
  const tsv = await downloaded(page, "Download TSV");
  const [names, values] = tsv.split("\n").map((line) => line.split("\t"));
  return Number(values[names.indexOf(name)]);
}

test("the sample is one click away, and answers the case", async ({ page }) => {
  await page.getByRole("button", { name: /A compiler and a second core/ }).click();
  await expect(page.getByRole("application", { name: /Flame graph/ })).toBeVisible();
  await expect(page.locator("main")).toHaveAttribute("data-state", "running");
  await settle(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    /computed 37 times where 4 would do/,
  );
  await expect(page.locator("#variants .js-plotly-plot")).toHaveCount(2);

  await test.step("allele counts and haplotype distances on the GPU are exact", async () => {
    const report = await savedReport(page);
    const [counts, pairs] = ["gpu", "rndmin-gpu"].map((id) =>
      report.variants.find((each) => each.id === id),
    );
    expect([counts.agrees, pairs.agrees]).toEqual([true, true]);
    expect(counts.counters).toMatchObject({
      dispatches: 1,
      waits: 1,
      bytesDown: 16 * counts.slice.size,
    });
    expect(pairs.counters).toMatchObject({ dispatches: 2, waits: 1, bytesDown: 4 });
    const saved = files.write("report.json", JSON.stringify(report));
    expect(whyslow(["link", saved, "--short"]).stdout).toMatch(/^\S{2000,3900}\s*$/);
    const swept = report.sizes.points.filter(({ size }) => size < counts.slice.size);
    expect(swept.map(({ variant }) => variant)).toEqual(
      expect.arrayContaining(["as-written", "tuned", "gpu"]),
    );
  });

  await page.getByRole("group", { name: "Derived allele" }).getByText("As given").click();
  await expect(page.locator("#answer")).toContainText("Derived allele: as-given");
  expect(await statisticIn(page, "fd")).toBe(commandAnswer("--derived", "as-given").statistics.fd);
});

test("a map may come before its genotypes", async ({ page }) => {
  await drop(page, MAP);
  await settle(page, "choosing");
  await drop(page, VCF);
  expect(await statisticIn(page, "D")).toBe(commandAnswer().statistics.D);
});

test("with no map, samples are assigned in the page", async ({ page }) => {
  await drop(page, VCF);
  await settle(page, "choosing");
  await page.getByRole("button", { name: "Sample by sample" }).click();
  for (const [prefix, role] of [
    ["P2_", "P1"],
    ["P1_", "P2"],
    ["P3_", "P3"],
    ["Outgroup", "Outgroup"],
  ]) {
    await page.getByLabel("Filter samples").fill(prefix);
    await page.getByRole("button", { name: `${role} has 0` }).click();
  }
  await page.getByRole("button", { name: "Run", exact: true }).click();
  expect(await statisticIn(page, "D")).toBe(commandAnswer("--trio", "P2,P1,P3").statistics.D);
});

test("other population names are chosen in the page, and stay text", async ({ page }) => {
  const names = { P1: "<b>west</b>", P2: "east, low", P3: "=1+1", Outgroup: "far" };
  const map = readFileSync(MAP, "utf8").replace(
    /\t(.*)/g,
    (_, name: keyof typeof names) => `\t${names[name]}`,
  );
  await drop(page, VCF, files.write("names.txt", map));
  await settle(page, "choosing");
  for (const [role, name] of Object.entries(names))
    await page.getByLabel(role, { exact: true }).selectOption(name);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  expect(await downloaded(page, "Download TSV")).toContain("\t'=1+1\t");
  await expect(page.locator("#answer")).toContainText("(((<b>west</b>, east, low), =1+1), far)");
});

test("a truncated file is refused, by place", async ({ page }) => {
  await drop(page, files.write("cut.vcf.gz", readFileSync(VCF).subarray(0, 100_000)), MAP);
  await settle(page, "error");
  await expect(page.getByRole("alert")).toContainText(
    "cut.vcf.gz, byte 100,000: the file is truncated",
  );
});

test.describe("real files", () => {
  test.skip(!hasShared);

  for (const [file, map, expected] of QUARTETS) {
    test(`${file} gives its expected values`, async ({ page }) => {
      const { answer, parameters } = expectedAnswer(expected, "outgroup");
      await drop(page, shared(file), shared(map));
      await page.getByText("Settings", { exact: true }).click();
      if (/h5$|ag1000/.test(file))
        await page.getByLabel("Sequence length").fill(String(parameters.sequence_length));
      await page.locator("input[name=samples]").fill("3");
      await page.getByRole("button", { name: "Run again" }).click();
      await settle(page);
      const report = await savedReport(page);
      expect(differences(report.answer, answer)).toEqual([]);
      expect(report.variants.filter(({ agrees }: { agrees: boolean }) => !agrees)).toEqual([]);
    });
  }

  test("other people's files give their counts", async ({ page }) => {
    for (const [name, counts] of publicCounts()) {
      const names = name.endsWith(".bed")
        ? ["bed", "bim", "fam"].map((ending) => name.replace(/bed$/, ending))
        : [name];
      await drop(page, ...names.map((each) => shared(`genotypes/public/${each}`)));
      await settle(page, "choosing");
      const rows = {
        Records: "records",
        "Sites kept": "kept",
        "Called alleles": "called_alleles",
        "ALT alleles": "alt_alleles",
      };
      for (const [label, key] of Object.entries(rows)) {
        const text = `${label} ${counts[key].toLocaleString("en-US")}`;
        await expect(page.getByRole("row", { name: text, exact: true })).toBeVisible();
      }
    }
  });
});
