import { expect, test } from "vitest";
import { fileOf } from "../../test/support/in-process";
import { npy } from "../../test/support/npy";
import { chooseStudy } from "./choose";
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
  ["profile", ["main;read 10\nmain;solve 90\n"]],
])("%s is chosen by content", async (study, texts) => {
  expect(await choose(texts)).toBe(study);
});

test("two files for one role are refused by name", async () => {
  await expect(choose([NUMBERS, NUMBERS], "ema")).rejects.toThrow(
    /file0.*file1": only one of these can be the series/,
  );
});
