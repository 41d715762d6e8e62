import fc from "fast-check";
import { expect, test } from "vitest";
import {
  bcfOf,
  eigenstratOf,
  genoOf,
  lines,
  mapOf,
  matrixOf,
} from "../../../test/support/encodings";
import { pgenOf, plinkOf, randomGenotypes, tgenoOf, vcfOf } from "../../../test/support/encodings";
import type { Genotypes } from "../../../test/support/encodings";
import { statsOf } from "../../../test/support/genotypes";
import { runStudy } from "../../../test/support/in-process";
import { membersOf } from "../../domains/genetics/present";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";
import { choiceIn, trioSetting } from "./held";

const mapped =
  (name: string, write: (data: Genotypes) => string | Buffer) => (data: Genotypes) => ({
    [name]: write(data),
    "map.txt": mapOf(data),
  });
const WRITERS = {
  VCF: mapped("a.vcf", vcfOf),
  BCF: mapped("a.bcf", bcfOf),
  ".geno": mapped("a.geno", (data) => genoOf(data)),
  "a matrix with names": mapped("a.csv", (data) => {
    const cells = matrixOf(data).map((row) => row.filter((_, at) => at % 2 === 0));
    return lines([data.samples.map(({ name }) => name), ...cells], ",");
  }),
  ".bed": plinkOf,
  ".pgen": pgenOf,
  EIGENSTRAT: eigenstratOf,
  packed: (data: Genotypes) => eigenstratOf(data, true),
  TGENO: tgenoOf,
};

const base = randomGenotypes(4, { samples: 4, sites: 60 });
const report = await runStudy(plinkOf(base), { samples: "3", workers: "1" });

test.each(Object.entries(WRITERS))("no link from %s names a sample", async (_, write) => {
  const spell = fc.constantFrom<(name: string) => string>(
    (name) => name,
    (name) => name.toLowerCase(),
    (name) => `Of_${name}.DG`,
  );
  const names = fc.uniqueArray(fc.stringMatching(/^QZ[A-Z0-9+.]{2,8}$/), {
    minLength: 4,
    maxLength: 4,
  });
  const property = fc.asyncProperty(names, spell, async (given, populationOf) => {
    const samples = given.map((name, at) => ({
      name: name + at,
      population: populationOf(name + at),
    }));
    const outgroup = samples[3].population;
    const answer = await statsOf(write({ ...base, samples }), { settings: { outgroup } });
    const trio = membersOf(answer.trios[0]);
    const params = { ...(report.params as object), trio, outgroup: outgroup.toUpperCase() };
    const named = { ...report, answer, params, caveats: [`Timed on ${trio.join(", ")}.`] };
    const view = { trio: trioSetting(answer, trio) };
    expect(choiceIn(answer, view).trio).toEqual(trio);
    for (const length of ["full", "short"] as const)
      expect(JSON.stringify([await openLink(await linkFragment(named, length)), view])).not.toMatch(
        /QZ/i,
      );
  });
  await fc.assert(property, { numRuns: 3 });
});
