import fc from "fast-check";
import { expect, test } from "vitest";
import { differences } from "../../../../test/support/close";
import { plinkOf, randomGenotypes, recordsOf } from "../../../../test/support/encodings";
import { statsOf } from "../../../../test/support/genotypes";
import { referenceAnswer } from "../../../../test/support/reference-statistics";
import { dsuiteTsv } from "../present/exports";
import { interpretTrio } from "../present/interpretation";
import { holm } from "../statistics/holm";
import { membersOf } from "./select";

const populations = ["a", "b", "c", "d", "e", "Outgroup"];

// Past two pages of the table. With few missing calls, some tiles have gaps and some have none.
test.each([
  [0.1, "outgroup"],
  [0.002, "as-given"],
])("with %d missing, each trio has the values that it has when named", async (missing, derived) => {
  const files = plinkOf(randomGenotypes(1, { samples: 9, sites: 16_501, missing, populations }));
  const { trios } = await statsOf(files, { workers: 3, settings: { derived } });
  expect(new Set(trios.map((trio) => membersOf(trio).toSorted().join())).size).toBe(10);
  for (const { p_adjusted: _, p_patterson_adjusted: __, ...trio } of trios) {
    const named = await statsOf(files, { settings: { trio: membersOf(trio).join(), derived } });
    expect(differences(named.trios[0], trio)).toEqual([]);
  }
  expect((await statsOf(files, { settings: { derived } })).trios).toEqual(trios);
});

test("trios of several batches come in the order of their names, each with its own windows", async () => {
  const many = [...Array.from({ length: 25 }, (_, at) => `p${(7 * at) % 25}`), "Outgroup"];
  const files = plinkOf(randomGenotypes(3, { samples: 52, sites: 12, populations: many }));
  const { trios } = await statsOf(files, { workers: 2, window: 60 });
  const names = trios.map((trio) => membersOf(trio).toSorted().join(" "));
  expect([new Set(names).size, names]).toEqual([2300, names.toSorted()]);
  for (const trio of [trios[0], trios[1500], trios[2299]]) {
    const { p_adjusted: _, p_patterson_adjusted: __, ...expected } = trio;
    const named = await statsOf(files, { window: 60, settings: { trio: membersOf(trio).join() } });
    expect(differences(named.trios[0], expected)).toEqual([]);
  }
});

test("every trio is in Dsuite's order, and has the D of the formulas", async () => {
  const shape = fc.record({
    samples: fc.integer({ min: 6, max: 20 }),
    sites: fc.integer({ min: 1, max: 150 }),
    missing: fc.constantFrom(0, 0.3),
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(), shape, fc.boolean(), async (seed, sizes, byOutgroup) => {
      const data = randomGenotypes(seed, { ...sizes, populations });
      const settings = { derived: byOutgroup ? "outgroup" : "as-given" };
      for (const trio of (await statsOf(plinkOf(data), { settings })).trios) {
        const four = [...membersOf(trio), "Outgroup"];
        const roles = data.samples.map(({ population }) => four.indexOf(population));
        const { counts, trios } = referenceAnswer(recordsOf(data), roles, byOutgroup)!;
        const expected = { sites: counts.sites_used, statistics: trios[0].statistics };
        expect(differences(trio, expected)).toEqual([]);
        expect(Math.min(trio.BBAA - trio.ABBA, trio.ABBA - trio.BABA)).toBeGreaterThan(-1e-9);
      }
    }),
    { numRuns: 12 },
  );
});

test("a denominator of nothing stays undefined over whole tiles with gaps, whatever the rounding", async () => {
  const data = randomGenotypes(1, { samples: 18, sites: 12_000, populations });
  // Each site varies in one population, and the rest are fixed for allele 1.
  for (const [site, { alleles }] of data.sites.entries()) {
    for (const at of alleles.keys()) if ((at >> 1) % 6 !== site % 6) alleles[at] = 1;
    for (const at of alleles.keys()) if ((at >> 1) % 6 === site % 23) alleles[at] = -1;
  }
  const { trios } = await statsOf(plinkOf(data), { settings: { derived: "as-given" } });
  const values = trios.flatMap(({ statistics, Z }) => [statistics.D, statistics.D_patterson, Z]);
  expect(new Set(values)).toEqual(new Set([null]));
});

test("Holm's adjustment multiplies by the tests left, never falls, and passes over null", () => {
  const adjusted = holm([0.04, null, 0.01, 0.03, 0.6, 0.005]);
  expect(differences(adjusted, [0.09, null, 0.04, 0.09, 0.6, 0.025])).toEqual([]);
});

test("a named trio keeps an order that the data doubt, and is told so", async () => {
  const files = plinkOf(randomGenotypes(2, { samples: 12, sites: 200, populations }));
  const [trio] = (await statsOf(files)).trios;
  const { P1, P2, P3 } = trio;
  const [named] = (await statsOf(files, { settings: { trio: [P3, P2, P1].join() } })).trios;
  expect(membersOf(named)).toEqual([P3, P2, P1]);
  expect(interpretTrio(named)[1]).toContain(`${P2} and ${P1} share more than ${P3} and ${P2} do`);
  expect(interpretTrio(trio)).toHaveLength(1);
  expect(dsuiteTsv([trio])).toContain(
    `f4-ratio\tBBAA\tABBA\tBABA\tp-value-Holm\tsites\n${P1}\t${P2}\t${P3}\t${trio.statistics.D_patterson}\t`,
  );
});
