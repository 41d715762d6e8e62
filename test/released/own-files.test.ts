/** Every study that times something, on a user's files. Where no study is named, the files choose it. */
import { beforeAll, describe, expect, test } from "vitest";
import { bcfOf, eigenstratOf, genoOf, lines, mapOf, plinkOf, vcfOf } from "../support/encodings";
import { haplotypeMapOf, matrixOf } from "../support/encodings";
import { QUARTET, replicates } from "./inputs/genotypes";
import { assortedHdf5, MATRIX_CSV, MATRIX_NPY, PRICES, REGRESSION } from "./inputs/numbers";
import { SAVED_AS } from "./inputs/saved-as";
import { CONFIG, CORPUS, labelled, VOCABULARY } from "./inputs/training";
import { slow } from "./support/slow";
import { timedView, TRAINING } from "./support/timed-view";
import { workspace } from "./support/workspace";

const KERNEL = `export const size = 20;
export const setup = (size) => Float64Array.from({ length: size }, (_, i) => i);
export const variants = {
  plain: (x, { span }) => (console.log("not JSON"), span("double", () => x.map((v) => 2 * v))),
  near: async (x) => x.map((v) => v + v + 1e-4),
  wrong: (x) => x,
};`;

const quoted = (rows: string[][]) =>
  rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`));

const here = workspace({
  "data.vcf": vcfOf(QUARTET),
  "data.bcf": bcfOf(QUARTET),
  "calls.geno": genoOf(QUARTET),
  "alleles.csv": lines(matrixOf(QUARTET), ","),
  ...plinkOf(QUARTET),
  ...eigenstratOf(QUARTET),
  "map.txt": mapOf(QUARTET),
  "haplotypes.txt": haplotypeMapOf(QUARTET),
  "null.ms": replicates(false),
  "pulse.ms": SAVED_AS["utf-16le-bom"](replicates(true)),
  "prices.csv": PRICES,
  "regression.csv": REGRESSION,
  "matrix.csv": MATRIX_CSV,
  "matrix.npy": MATRIX_NPY,
  "mine.js": KERNEL,
  // Training is too slow to repeat for each encoding, so each of its files has another.
  "train.tsv": SAVED_AS["utf-16le-bom"](lines([["label", "sentence"], ...labelled(16)])),
  "dev.csv": SAVED_AS["windows-1252"](lines(quoted(labelled(6)), ",")),
  "corpus/one.txt": SAVED_AS["windows-1252"](CORPUS),
  "corpus/two.txt": SAVED_AS["utf-16be"](CORPUS),
  "vocab.txt": SAVED_AS["utf-8-bom"](VOCABULARY),
  "config.json": SAVED_AS["utf-16le-bom"](CONFIG),
});
beforeAll(async () => void here.write({ "data.h5": await assortedHdf5() }));

const run = (line: string) => here.json(`run --json --set samples=3 ${line}`);

describe("a run on files", () => {
  test.each([
    ["introgression", "data.vcf --populations map.txt --workers 1 --set window=500"],
    ["power", "null.ms pulse.ms --workers 1 --set falsePositiveRate=0.2 --set order=2,1,3,4"],
    ["ema", "prices.csv --workers 1 --set lookback=5"],
    ["glm", "regression.csv --workers 1 --set evaluations=3 --set seed=7"],
    ["matmul", "matrix.npy matrix.csv --workers 1"],
    ["svd", "svd matrix.csv"],
    ["hdf5", "data.h5 --workers 1 --set selection=/model/sst[t,:] --set scan=full"],
    ["kernel", "mine.js --workers 1 --set tolerance=1e-3"],
  ])("for %s", (study, line) => {
    expect(timedView(run(line))).toMatchPin(`own-files/${study}`);
  });
});

slow("a run on files", () => {
  test.each([
    ["cnn", "dev.csv train.tsv --set epochs=2 --set batch=2 --set seed=3"],
    ["bert", "corpus vocab.txt config.json --set steps=2 --set batch=2 --set length=8"],
  ])("for %s", (study, line) => {
    expect(timedView(run(`${line} --workers 1`))).toMatchPin(`own-files/${study}`, TRAINING);
  });

  test.each([
    "map.txt data.vcf",
    "data.bcf map.txt",
    "data.bed",
    "data.geno",
    "calls.geno map.txt",
    "alleles.csv haplotypes.txt",
  ])("chooses introgression for %s", (files) => {
    expect(run(`${files} --workers 1`).study).toBe("introgression");
  });

  test.each([
    ["bare-table", "matrix.csv"],
    ["one-matrix", "matrix.npy --set dtype=float32"],
    ["ema-of-hdf5", "ema data.h5 --set dataset=/model/series --set layout=paths-by-time"],
    ["glm-by-response", "glm regression.csv --set response=dose"],
    ["power-by-null-files", "null.ms pulse.ms --set nullFiles=pulse.ms"],
  ])("%s", (name, line) => {
    const { study, input, params, answer } = timedView(run(`${line} --workers 1`));
    expect({ study, input, params, answer }).toMatchPin(`own-files/${name}`, 1e-6);
  });
});
