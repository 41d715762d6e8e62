import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { differences } from "../test/support/close";
import { whyslow, whyslowJson } from "../test/support/command";
import { plinkOf, randomGenotypes } from "../test/support/encodings";
import { expectedAnswer, publicCounts, QUARTETS } from "../test/support/expected-genotypes";
import { hasShared, sample, scratch, shared } from "../test/support/fixtures";
import { downloaded, drop, expect, savedReport, settle, test } from "./support/app";

const VCF = sample("simulated.vcf.bgz");
const MAP = sample("simulated.populations.txt");
const files = scratch(test.afterAll);
const commandAnswer = (...flags: string[]) =>
  whyslowJson(["stats", VCF, "--populations", MAP, ...flags]).trios[0];

function paste(page: Page, text: string) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** It is there as soon as the file is read, before the timings end. */
async function statisticIn(page: Page, name: string) {
  const tsv = await downloaded(page, "Download TSV");
  const [names, values] = tsv.split("\n").map((line) => line.split("\t"));
  return Number(values[names.indexOf(name)]);
}

test("the sample is one click away, and answers the case @timed", async ({ page }) => {
  await page.getByRole("button", { name: /A compiler and a second core/ }).click();
  await expect(page.getByRole("application", { name: /Flame graph/ })).toBeVisible();
  await expect(page.locator("main")).toHaveAttribute("data-state", "running");
  await settle(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    /computed 37 times where 4 would do/,
  );
  await page.getByRole("tab", { name: "Variants" }).click();
  await expect(page.locator("#variants .js-plotly-plot").first()).toBeVisible();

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

  await page.getByRole("tab", { name: "Statistics" }).click();
  await page.getByRole("group", { name: "Derived allele" }).getByText("As given").click();
  await expect(page.locator("#statistics")).toContainText("Derived allele: as-given");
  expect(await statisticIn(page, "fd")).toBe(commandAnswer("--derived", "as-given").statistics.fd);
});

test("a map may come before its genotypes, and no slip loses the work", async ({ page }) => {
  await drop(page, MAP);
  await settle(page, "choosing");
  await drop(page, VCF);
  expect(await statisticIn(page, "D")).toBe(commandAnswer().statistics.D);
  await settle(page);

  await page.getByRole("tab", { name: "Statistics" }).click();
  await page.getByLabel("P1", { exact: true }).selectOption("P2");
  await page.getByRole("button", { name: "As given" }).click();
  const { D } = commandAnswer("--trio", "P2,P1,P3", "--derived", "as-given").statistics;
  const { created } = await savedReport(page);
  async function expectAllKept() {
    await expect(page.getByRole("list", { name: "Open files" })).toHaveText(
      /^simulated.populations.txt [\d.]+ \w+?simulated.vcf.bgz [\d.]+ \w+$/,
    );
    // The pickers work only while the file is open.
    await expect(page.getByLabel("P1", { exact: true })).toBeEnabled();
    expect(await statisticIn(page, "D")).toBe(D);
    expect((await savedReport(page)).created).toBe(created);
  }
  async function expectRefusal(message: string) {
    await expect(page.getByRole("alert")).toContainText(message);
    await expectAllKept();
    await page.getByRole("button", { name: "Hide this message" }).click();
  }

  await test.step("a truncated file is refused, by place", async () => {
    await drop(page, files.write("cut.vcf.gz", readFileSync(VCF).subarray(0, 100_000)));
    await expectRefusal("cut.vcf.gz, byte 100,000: the file is truncated");
  });

  await test.step("stray text is no population map", async () => {
    const prose = "Dear all,\nthe meeting has moved to Tuesday.\nBest wishes\n";
    for (const text of [
      "hello world",
      prose.repeat(200),
      "milk 2\neggs 12\nflour 1\ntea 1\nsalt 3",
    ]) {
      await paste(page, text);
      await expectRefusal("pasted text");
    }
  });

  await test.step("a question can be dismissed", async () => {
    await drop(
      page,
      files.write("data.bed", plinkOf(randomGenotypes(1, { samples: 8, sites: 9 }))["data.bed"]),
    );
    await page.getByRole("button", { name: "Dismiss" }).click();
    await expectAllKept();
  });

  await test.step("Back and Forward keep the open file", async () => {
    await expect(page).toHaveURL(/derived=as-given/);
    await page.goBack();
    await expect(page.locator("main")).toHaveAttribute("data-state", "empty");
    await page.goForward();
    await expectAllKept();
    await page.getByRole("tab", { name: "Genome" }).click();
    await expect(
      page.getByRole("img", { name: /^Patterson's D and df of \(\(P2, P1\)/ }),
    ).toBeVisible();
  });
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

test.describe("real files", () => {
  test.skip(!hasShared);

  for (const [file, map, expected] of QUARTETS) {
    test(`${file} gives its expected values`, async ({ page }) => {
      const { answer, parameters } = expectedAnswer(expected, "outgroup");
      await drop(page, shared(file), shared(map));
      if (/h5$|ag1000|messy/.test(file)) {
        await page.getByText("Settings", { exact: true }).click();
        await page.getByLabel("Sequence length").fill(String(parameters.sequence_length));
        // The expected files count the few calls with DP=0.
        await page.getByLabel("Calls with DP=0").selectOption("called");
        await page.getByRole("button", { name: "Run again" }).click();
      }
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
        // Two calls 1/1 of the Ag1000G file have DP=0.
        const unread = name.startsWith("ag1000") && key.endsWith("alleles") ? 4 : 0;
        const text = `${label} ${(counts[key] - unread).toLocaleString("en-US")}`;
        await expect(page.getByRole("row", { name: text, exact: true })).toBeVisible();
      }
    }
  });
});
