/** Every study that times something, on what it makes up or ships with. */
import { describe, expect, test } from "vitest";
import { slow } from "./support/slow";
import { FLOAT32, timedView, TRAINING } from "./support/timed-view";
import { workspace } from "./support/workspace";

const here = workspace();
const sampleOf = (study: string, options: string) =>
  timedView(here.json(`run ${study} --json --set samples=3 ${options}`));

describe("the sample", () => {
  test.each([
    ["ema", "--workers 2 --set paths=4 --set steps=50"],
    ["glm", "--workers 2 --set rows=100"],
    ["kernel", "--workers 1 --set size=100"],
    ["power", "--workers 1 --set replicates=20 --set length=20000 --set haplotypes=4"],
  ])("of %s", (study, options) => {
    expect(sampleOf(study, options)).toMatchPin(`samples/${study}`);
  });
});

slow("the sample", () => {
  test.each([
    ["introgression", "--workers 2", undefined],
    ["hdf5", "--workers 1", undefined],
    ["matmul", "--workers 2 --set n=8 --set m=6 --set k=10", FLOAT32],
    ["svd", "--set n=8 --set m=10", undefined],
    ["cnn", "--workers 1 --set epochs=1", TRAINING],
    ["bert", "--workers 1 --set steps=2 --set batch=2", TRAINING],
    ["suite", "--set seconds=1", TRAINING],
  ])("of %s", (study, options, tolerance) => {
    expect(sampleOf(study, options)).toMatchPin(`samples/${study}`, tolerance);
  });
});
