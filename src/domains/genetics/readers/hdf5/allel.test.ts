import * as h5wasm from "h5wasm";
import { expect, test } from "vitest";
import { simulateGenotypes } from "../../../../../scripts/samples/genotypes.mjs";
import { stats } from "../../../../../test/support/genotypes";

const simulated = simulateGenotypes({ sites: 5000, perPopulation: 20, seed: 4 });
const { map } = simulated;
const [header, ...records] = simulated.vcf
  .trim()
  .split("\n")
  .slice(3)
  .map((line) => line.split("\t"));
records[10][4] = "G,T";
records[20][6] = "q10";
records[4500][3] = "AT";
records[4600].fill(".|.", 9, 29);
const vcf = `${[header, ...records].map((columns) => columns.join("\t")).join("\n")}\n`;

/** As scikit-allel's vcf_to_hdf5 lays a file out. */
async function hdf5Of(groups: Record<string, string[][]>, withAlleles = true) {
  const { FS } = await h5wasm.ready;
  const file = new h5wasm.File("written.h5", "w");
  file.create_dataset({ name: "samples", data: header.slice(9) });
  for (const [name, rows] of Object.entries(groups)) {
    const group = name === "/" ? file : file.create_group(name);
    // A genotype is an allele, a bar and an allele.
    const calls = rows.map((row) => row.slice(9).join("|")).join("|");
    const data = new Int8Array(rows.length * 160).map((_, at) =>
      calls[2 * at] === "." ? -1 : Number(calls[2 * at]),
    );
    group.create_group("calldata").create_dataset({
      name: "GT",
      data,
      shape: [rows.length, 80, 2],
      chunks: [1000, 64, 2],
      compression: 1,
    });
    if (!withAlleles) continue;
    const variants = group.create_group("variants");
    variants.create_dataset({ name: "REF", data: rows.map((row) => row[3]) });
    variants.create_dataset({
      name: "ALT",
      data: rows.flatMap((row) => [...row[4].split(","), ""].slice(0, 2)),
      shape: [rows.length, 2],
    });
    variants.create_dataset({
      name: "FILTER_PASS",
      data: Int8Array.from(rows, (row) => Number(row[6] === "PASS")),
    });
  }
  file.close();
  return FS.readFile("written.h5");
}

const expected = await stats(vcf, map);
const callsAlone = await hdf5Of({ "/": records }, false);

test.each([
  ["at the root", { "/": records }],
  ["in a group for each chromosome", { chr10: records.slice(2000), chr2: records.slice(0, 2000) }],
])("genotypes %s give the answer of their VCF", async (_, groups) => {
  const { counts, trios } = await stats(await hdf5Of(groups), map, { workers: 2 });
  expect(counts.skipped).toMatchObject({
    multiallelic: 1,
    filtered: 1,
    not_snp: 1,
    population_uncalled: 1,
  });
  expect({ counts, trios }).toEqual({ counts: expected.counts, trios: expected.trios });
});

test("with no REF, the outgroup still says which allele is derived", async () => {
  expect((await stats(callsAlone, map)).derived).toBe("outgroup");
});

test("a truncated or damaged file is an error", async () => {
  const bytes = callsAlone;
  await expect(stats(bytes.subarray(0, bytes.length - 100), map)).rejects.toThrow(/truncated/);
  await expect(stats(bytes.slice().fill(7, 40_000, 40_100), map)).rejects.toThrow(
    /sites 1 to \d+ of \/: .*corrupt/,
  );
});
