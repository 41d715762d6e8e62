import { expect, test } from "vitest";
import { fileOf } from "../../test/support/in-process";
import { npy } from "../../test/support/npy";
import { choicesFor, chooseStudy } from "./choose";
import { identify } from "./identify";

const NUMBERS = "1.5,2.5,0.1\n3.5,4.5,0.2\n5.5,6.5,0.3\n";

const matrix = (...values: number[]) => npy(new Float32Array(values), [2, 3], "<f4");

async function choose(texts: (string | Uint8Array)[], named?: string) {
  const files = await identify(texts.map((text, index) => fileOf(`file${index}`, text)));
  return chooseStudy(files, { named }).study;
}

test.each([
  ["ema", ["date,close\n2024-01-02,1.5\n2024-01-03,1.6\n2024-01-04,1.4\n"]],
  ["glm", [`x1,x2,y\n${NUMBERS}`]],
  ["matmul", [NUMBERS, NUMBERS]],
  ["matmul", [matrix(1.5, 1.5, 0, 1, NaN, 1.5)]],
  ["introgression", [matrix(1, 1, 0, 1, NaN, 0)]],
  ["command", ["cores,seconds\n1,10\n2,6\n"]],
  ["command", ["workload,OpenBLAS,MKL\nsvd,50,40\nsort,3.1,3.2\nfft,7,5\nsolve,9,8\n"]],
  ["introgression", ["id\tsex\tpop\tlat\na\tm\tYRI\t7.4\nb\tf\tCEU\t40.7\nc\tf\tCHB\t39.9\n"]],
  ["profile", ["main;read 10\nmain;solve 90\n"]],
])("%s is chosen by content", async (study, texts) => {
  expect(await choose(texts)).toBe(study);
});

const CONTENTS = {
  bed: new Uint8Array([0x6c, 0x1b, 1, 0]),
  geno: "0120\n2109\n",
  txt: "a P1\nb P2\nc P3\nd Outgroup\n",
};

/** The files that are open after each drop in turn. A drop is the names of its files. */
async function openAfter(drops: string[]) {
  let earlier = [];
  for (const drop of drops) {
    const refs = drop.split(" ").map((name) => {
      const content = name === "paste" ? "hello world" : CONTENTS[name.split(".")[1]];
      return fileOf(name, content ?? "1 rs1 0 5 A C\n");
    });
    earlier = chooseStudy(await identify(refs), { earlier }).files;
  }
  return earlier.map(({ ref }) => ref.name).join(" ");
}

test.each([
  [["a.bed a.bim a.fam map.txt", "b.bed b.bim"], "map.txt b.bed b.bim"],
  [["a.geno a.snp a.ind", "b.geno b.snp"], "b.geno b.snp"],
  [["a.bed a.bim a.fam", "b.bim"], "b.bim"],
  [["a.bed a.bim a.fam", "b.fam", "b.bed b.bim"], "b.fam b.bed b.bim"],
  [["a.bed a.bim a.fam", "a.fam"], "a.bed a.bim a.fam"],
  [["a.bed a.bim a.fam", "map.txt"], "a.bed a.bim a.fam map.txt"],
  [["1.bed 2.bed 1.bim", "2.bim", "all.fam"], "1.bed 2.bed 1.bim 2.bim all.fam"],
])("data sets are not mixed: %j leaves %s", async (drops, open) => {
  expect(await openAfter(drops)).toBe(open);
});

test("a stray text does not replace a population map", async () => {
  await expect(openAfter(["a.bed a.bim a.fam map.txt", "paste"])).rejects.toThrow(
    "paste: no study reads this text",
  );
});

test("two files for one role are refused by name", async () => {
  await expect(choose([NUMBERS, NUMBERS], "ema")).rejects.toThrow(
    /file0.*file1": only one of these can be the series/,
  );
});

test.each([
  ["my fit.py", "# cores time\nN = 4\n", "whyslow record -- python 'my fit.py'"],
  ["fit", '"""Fits it."""\n\nimport numpy as np\nx = 1\n', "whyslow record -- python fit"],
  ["a.ipynb", '{\n "cells": []}', "Jupyter notebook"],
  ["steps", "module purge\nmodule load\nconda activate\nsource env\npython run\n", "this text"],
  [
    "README",
    `# Notes\n\n${"Build it first and then run all of the tests.\n".repeat(20)}`,
    "this text",
  ],
  ["boot.R", "x <- 1\n", "Rprof"],
  ["job", "#!/bin/bash\n#SBATCH --cpus-per-task=4\nsrun ./a.out\n", "Slurm job script"],
  ["heat.f90", "program heat\nend program\n", "source code"],
  ["reads", `>chr1\n${"ACGT".repeat(15)}\n`, "sequences or reads"],
  ["page", "<!DOCTYPE html>\n<p>Hello</p>", "web page"],
  ["out", [1, 2, 3, 4, 5].map((n) => `epoch ${n} loss 0.${9 - n}`).join("\n"), "a log"],
  [
    "err",
    "The job was cancelled because it ran past its time limit.\n",
    "no study reads this text",
  ],
  [
    "towns",
    "town,area,height\nAsh,1.5,20\nElm,2.5,30\nOak,3,12\nYew,1,9\n",
    "what its numbers are",
  ],
])("%s is claimed by no study, and named for what it is", async (name, text, message) => {
  await expect(async () => chooseStudy(await identify([fileOf(name, text)]))).rejects.toThrow(
    message,
  );
});

test.each([
  ["cores,seconds\n1,10\n2,6\n", "command ema matmul svd glm"],
  ["a P1\nb P2\nc P3\nd Outgroup\n", "introgression"],
  ["main;read 10\nmain;solve 90\n", "profile"],
])("only the studies that can read %j are offered", async (text, studies) => {
  const choices = choicesFor(await identify([fileOf("file", text)]));
  expect(choices.map(({ study }) => study).join(" ")).toBe(studies);
});

test("a file that points to no study is read by one that is named", async () => {
  expect(await choose(["town,area\nAsh,1.5\nElm,2.5\n"], "svd")).toBe("svd");
});
