import assert from "node:assert/strict";
import { dataFile, python, SHARED } from "./measure.mjs";

export const assertClose = (actual, expected) =>
  assert(Math.abs(actual / expected - 1) < 1e-9, `${actual} is not ${expected}`);

/** 300,000 sites by 200 samples, with AD, DP, GQ and PL. */
export function richVcf() {
  const path = dataFile("rich.vcf.gz", (file) => python(`${SHARED}/genotypes/make_rich.py`, file));
  return { path, map: dataFile("rich.popmap.txt") };
}
