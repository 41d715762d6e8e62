import { readFileSync } from "node:fs";
import { sample, scratch } from "../test/support/fixtures";
import { drop, expect, savedReport, settle, test } from "./support/app";

const { write } = scratch(test.afterAll);

test("trains the CNN on every back end, and its link draws the curves", async ({ page }) => {
  const rows = readFileSync(sample("reviews.train.tsv"), "utf8").split("\n").slice(0, 97);
  await drop(page, write("train.tsv", rows.join("\n")), sample("reviews.dev.tsv"));
  await settle(page);

  const { variants, answer, machine } = await savedReport(page);
  expect(variants.map(({ backend }) => backend).includes("webgpu")).toBe(Boolean(machine.gpu));
  expect(variants.filter(({ agrees }) => !agrees)).toEqual([]);
  expect(answer.trainedBy).not.toContain("software");
  expect(answer.heldOut).toHaveLength(21);
  expect(answer.train.at(-1).loss).toBeLessThan(answer.train[0].loss - 0.1);

  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Matrix products are");
  await expect(page.getByRole("img", { name: "Loss by epoch" }).locator("circle")).toHaveCount(21);
});

test("waits for a vocabulary, then offers a smaller BERT", async ({ page }) => {
  const config = JSON.parse(readFileSync(sample("reviews.bert_config.json"), "utf8"));
  const large = { ...config, hidden_size: 3072, num_hidden_layers: 24 };
  await drop(page, sample("reviews.corpus.txt"), write("config.json", JSON.stringify(large)));
  await expect(page.getByText("also takes a WordPiece vocabulary")).toBeVisible();

  await drop(page, sample("reviews.vocab.txt"));
  await expect(page.getByText("24 layers of width 3072")).toContainText("too large");
  await page.getByRole("button", { name: "Train 2 layers of width 64" }).click();
  await expect(page.getByText("were scaled down to 2 layers of width 64")).toBeVisible();
});

test("names a ragged row", async ({ page }) => {
  const text = `${readFileSync(sample("reviews.dev.tsv"), "utf8")}positive\tone\ttoo many\n`;
  await drop(page, write("ragged.tsv", text));
  await settle(page, "error");
  await expect(page.getByRole("alert")).toContainText("ragged.tsv, line 162: this row has 3 cells");
});
