import fc from "fast-check";
import { expect, test } from "vitest";
import { differences } from "../../../../test/support/close";
import {
  mapOf,
  randomGenotypes,
  recordsOf,
  vcfOf,
  type Genotypes,
} from "../../../../test/support/encodings";
import { stats } from "../../../../test/support/genotypes";
import { referenceAnswer } from "../../../../test/support/reference-statistics";
import { windowsCsv } from "../present/exports";

type Sites = Genotypes["sites"];

const ROLES = [0, 1, 2, 3, 0, 1];
const reference = (sites: Sites) => referenceAnswer(recordsOf({ samples: [], sites }), ROLES, true);

function expectedWindow(sites: Sites, start: number, end: number) {
  const answer = reference(sites);
  if (!answer) return [];
  const [{ sums, statistics }] = answer.trios;
  const used = answer.counts.sites_used;
  const values = {
    ABBA: sums.ABBA,
    D: statistics.D,
    dXY_P1_P3: sums.diff_P1_P3 / (end - start + 1),
  };
  return [{ chrom: sites[0].chrom, start, end, sites: used, thin: used < 5, ...values }];
}

function byBases(sites: Sites, width: number, step: number) {
  const count = Math.ceil(sites.at(-1)!.position / step);
  return Array.from({ length: count }, (_, at) => at * step + 1).flatMap((start) => {
    const inside = sites.filter(({ position }) => position >= start && position < start + width);
    return expectedWindow(inside, start, start + width - 1);
  });
}

function bySites(sites: Sites, width: number, step: number) {
  const used = sites.filter((site) => reference([site]));
  const windows = [];
  for (let from = 0; from < used.length; from += step) {
    const inside = used.slice(from, from + width);
    windows.push(...expectedWindow(inside, inside[0].position, inside.at(-1)!.position));
    if (from + width >= used.length) break;
  }
  return windows;
}

test.each([
  ["bases", byBases],
  ["sites", bySites],
])("windows by %s hold the right sites, at any step, sorted or not", async (windowUnit, cut) => {
  const size = fc.integer({ min: 1, max: 60 });
  await fc.assert(
    fc.asyncProperty(fc.nat(), size, size, fc.boolean(), async (seed, width, step, shuffle) => {
      const data = randomGenotypes(seed, { samples: 6, sites: 60, missing: 0.15 });
      const [first, ...rest] = data.sites;
      const sites = shuffle ? [first, ...rest.toReversed()] : data.sites;
      const { trios } = await stats(vcfOf({ ...data, sites }), mapOf(data), {
        window: width,
        settings: { windowUnit, step: String(step), minSites: "5" },
      });
      const expected = ["2", "10"].flatMap((chrom) =>
        cut(
          data.sites.filter((site) => site.chrom === chrom),
          width,
          step,
        ),
      );
      expect(differences(trios[0].windows, expected)).toEqual([]);
    }),
    { numRuns: 20 },
  );
});

const data = randomGenotypes(1, { samples: 4, sites: 30 });

test("the export starts with genomics_general's columns, and keeps names as text", async () => {
  const vcf = vcfOf(data).replace(/^2\t/gm, '=a,"b"\t');
  const { trios } = await stats(vcf, mapOf(data), { window: 10_000 });
  const [header, row] = windowsCsv(trios).split("\n");
  expect(header).toMatch(/^scaffold,start,end,mid,sites,sitesUsed,ABBA,BABA,D,fd,fdM,/);
  expect(row).toMatch(/^"'=a,""b""",1,10000,\d+,18,18,.*,1,P1,P2,P3$/);
});

test.each([
  [{ step: "5" }, /A step needs a window/],
  [{ window: "1000", step: "2" }, /step must be at least 10/],
])("the settings %j are refused", async (settings, message) => {
  await expect(stats(vcfOf(data), mapOf(data), { settings })).rejects.toThrow(message);
});
