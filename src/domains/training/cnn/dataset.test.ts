import fc from "fast-check";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { hasShared, shared } from "../../../../test/support/fixtures";
import { fileOf } from "../../../../test/support/in-process";
import { epochBatches, lengthOf, widthFor } from "./batches";
import { readDataset } from "./dataset";
import { readLabelled } from "./labelled";
import { packSentences } from "./plan";

const ROWS = [
  ["1", "a fine, warm film"],
  ["0", 'a "dull" film'],
  ["1", "warm and fine; café"],
  ["0", "dull and long"],
];
const table = (rows, delimiter = "\t", end = "\n") =>
  rows.map((row) => row.join(delimiter) + end).join("");
const quoted = ROWS.map(([label, sentence]) => [label, `"${sentence.replaceAll('"', '""')}"`]);
const CLEAN = table(ROWS);
const read = (files) =>
  readDataset(
    Object.entries(files).map(([name, text]) => fileOf(name, text)),
    1,
  );

describe("labelled sentences", () => {
  it("become ids by falling frequency, with 1 for a word seen once", () => {
    const { train, vocabulary, classes } = read({ train: CLEAN, dev: CLEAN });
    // a 2, fine 3, warm 4, film 5, dull 6, and 7
    expect([...train.words]).toEqual([2, 3, 1, 4, 5, 2, 6, 5, 4, 7, 3, 1, 1, 6, 7, 1]);
    expect([[...train.starts], [...train.labels]]).toEqual([
      [0, 5, 8, 13, 16],
      [1, 0, 1, 0],
    ]);
    expect([vocabulary, classes]).toEqual([8, 2]);
  });

  it.each(
    Object.entries({
      "the label last": table(ROWS.map((row) => row.toReversed())),
      "a header": `label\tsentence\n${CLEAN}`,
      "a header in another language": `merke\tsetning\n${CLEAN}`,
      "pandas' index": table([["", "label", "text"], ...ROWS.map((row, at) => [at, ...row])]),
      "decimal labels": table(ROWS.map(([label, sentence]) => [`${label}.0`, sentence])),
      "an empty and a constant column": table(ROWS.map((row) => ["", "web", ...row])),
      "a title above a header": `Reviews, 2024\nlabel\tsentence\n${CLEAN}`,
      "quoted cells": table(quoted),
      commas: table(quoted, ","),
      "semicolons and CRLF": table(quoted, ";", "\r\n"),
      "trailing tabs and blank lines": table(ROWS, "\t", "\t\n\n"),
      "stray quotes": CLEAN.replace("a fine", '"a fine').replace("long", 'long"'),
      "UTF-16": Buffer.from(`\uFEFF${CLEAN}`, "utf16le"),
      gzip: gzipSync(CLEAN),
    }),
  )("read the same with %s", (_, text) => {
    expect(read({ train: text, dev: CLEAN })).toEqual(read({ train: CLEAN, dev: CLEAN }));
  });

  it.each([
    [
      "a ragged row",
      `${CLEAN}1\tone\tmore\n`,
      /^train, line 5: this row has 3 cells, but the others have 2/,
    ],
    ["a row without a label", `${CLEAN}only words\n`, /^train, line 5: this row has 1 cell/],
    [
      "a first row without a label",
      `only some words\n${CLEAN}`,
      /^train, line 1: this row has 1 cell/,
    ],
    [
      "a NaN label",
      `${CLEAN}NaN\tsome film\n`,
      /^train, line 5, column 1: the label "NaN" is no class/,
    ],
    ["a NaN label on top", `NaN\tsome film\n${CLEAN}`, /^train, line 1, column 1: the label "NaN"/],
    ["an empty sentence", `${CLEAN}1\t\n`, /^train, line 5, column 2: the sentence is empty/],
    [
      "one class",
      CLEAN.replaceAll("0\t", "1\t"),
      /^train: every row has the label "1": there is one class only/,
    ],
    [
      "scores for labels",
      table(ROWS.map(([, text], at) => [at / 7, text])),
      /^train: its 4 rows have 4 different labels/,
    ],
    ["a header alone", "label\tsentence\n", /^train: it has a header, but no rows/],
    [
      "no labels",
      "a fine film\na dull film\n",
      /^train: each row should hold a label and a sentence/,
    ],
    ["numbers alone", "1\t2.5\n0\t3.5\n", /^train: no column holds sentences/],
  ])("are refused for %s", (_, text, message) => {
    expect(() => read({ train: text, dev: CLEAN })).toThrow(message);
  });

  it("are refused for a label that only the dev set has", () => {
    expect(() => read({ train: CLEAN, dev: `${CLEAN}2\tso so\n` })).toThrow(
      /^dev, line 5: the label "2" is not in the training set, which has "0", "1"/,
    );
  });

  it("get a warning for a label that may be a slip", () => {
    const { notes } = read({ train: `${CLEAN}${CLEAN}l\tfine film\n`, dev: CLEAN });
    expect(notes).toEqual([
      expect.stringContaining("line 9 of the training set is on no other row"),
    ]);
  });

  it("are told apart by name, or else by size", () => {
    const [small, large] = [CLEAN, CLEAN.repeat(3)];
    expect(read({ "dev.tsv": large, "x.tsv": small }).files).toEqual({
      train: "x.tsv",
      dev: "dev.tsv",
    });
    expect(read({ "train/a": small, "train/b": large }).files).toEqual({
      train: "train/b",
      dev: "train/a",
    });
    expect(read({ test: large, dev: small, train: small }).files).toEqual({
      train: "train",
      dev: "dev",
    });
    expect(() => read({ a: small, b: small, c: small })).toThrow(
      /give one train set and one dev set/,
    );
    const { train, dev } = read({ only: CLEAN.repeat(5) });
    expect([train.labels.length, dev.labels.length]).toEqual([18, 2]);
  });

  it("come back as they were written, whatever the order and header", () => {
    const sentence = fc.stringMatching(/^[a-zæ]{2,6}( [a-z,;'"!|]{1,6}){2,5} [a-z]{4}$/);
    const rows = fc.array(fc.tuple(fc.constantFrom("0", "1", "-1"), sentence), { minLength: 3 });
    fc.assert(
      fc.property(rows, fc.boolean(), fc.boolean(), (written, swapped, headed) => {
        const all = headed ? [["Label", "Review"], ...written] : written;
        const text = table(all.map((row) => (swapped ? row.toReversed() : row)));
        const { examples } = readLabelled("f", text);
        expect(examples.map(({ label, sentence: words }) => [label, words])).toEqual(written);
      }),
    );
  });

  it.skipIf(!hasShared)("match the counts of SST-2", () => {
    const bytes = (name) => readFileSync(shared(`text/sst2_${name}.tsv.gz`));
    const { train, dev, classes } = read({ a: bytes("dev"), b: bytes("train") });
    expect([train.labels.length, dev.labels.length, classes]).toEqual([6920, 872, 2]);
    expect(dev.labels.filter(Boolean).length / 872).toBeCloseTo(0.509, 3);
  });
});

it("puts every sentence in one batch of each epoch, wide enough for it", () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 256 }), {
    minLength: 1,
    maxLength: 150,
    size: "max",
  });
  fc.assert(
    fc.property(lengths, fc.integer({ min: 2, max: 9 }), fc.nat(1), (all, batch, epoch) => {
      const train = packSentences(
        all.map((length) => Array(length).fill(2)),
        all.map(() => 0),
      );
      const batches = epochBatches({ train, batch, seed: 1 }, epoch);
      expect(batches).toHaveLength(Math.ceil(all.length / batch));
      expect(batches.flat().toSorted((a, b) => a - b)).toEqual([...all.keys()]);
      const fits = (members) =>
        members.every((each) => lengthOf(train, each) <= widthFor(train, members));
      expect(batches.every(fits)).toBe(true);
    }),
  );
});
