import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasShared, shared, sharedJson } from "../../../../test/support/fixtures";
import { fileOf } from "../../../../test/support/in-process";
import { msText } from "../../../../test/support/power";
import { fileAt } from "../../../cli/files";
import { Tracer } from "../../../engine/tracer";
import { withSource } from "../../../io/source";
import { msReplicates, readMsHeader } from "../ms/ms";
import { scoreAsWritten } from "./as-written";
import { sitesOfMs } from "./ms-sites";
import { designOf, Scorer } from "./scorer";

function scoreFile(file, design) {
  const tracer = new Tracer(0);
  const scorer = new Scorer(design, tracer);
  return withSource(file, (source) =>
    Array.from(msReplicates(source, readMsHeader(source)), (replicate) => ({
      tuned: scorer.score(sitesOfMs(replicate)),
      written: scoreAsWritten(sitesOfMs(replicate), design, tracer),
    })),
  );
}

const differences = (x: string, y: string) => [...x].filter((a, site) => a !== y[site]).length;
const between = (xs: string[], ys: string[]) => xs.flatMap((x) => ys.map((y) => differences(x, y)));
const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

function nearly(values: Record<string, number>) {
  const close = (value: number) => expect.closeTo(value, 11);
  const matcher = (value: number) => (Number.isFinite(value) ? close(value) : null);
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, matcher(value)]));
}

describe("the scorer", () => {
  it("agrees with pair-by-pair counts and the as-written script, replicate after replicate", () => {
    const sizes = fc.array(fc.integer({ min: 2, max: 11 }), { minLength: 4, maxLength: 4 });
    const lengths = fc.array(fc.constantFrom(1, 3, 64, 65, 2048, 2051), {
      minLength: 2,
      maxLength: 2,
    });
    fc.assert(
      fc.property(sizes, lengths, fc.integer({ min: 1, max: 2 ** 30 }), (counts, sites, state) => {
        const design = designOf(counts, 5000);
        const allele = () => ((state = (state * 48_271) % (2 ** 31 - 1)) % 7 < 3 ? "1" : "0");
        const replicates = sites.map((length) =>
          Array.from({ length: design.haplotypes }, () => Array.from({ length }, allele).join("")),
        );
        const scored = scoreFile(fileOf("a.ms", msText(replicates)), design);
        for (const [index, { tuned, written }] of scored.entries()) {
          const [p1, p2, p3, o] = design.members.map((ids) =>
            ids.map((id) => replicates[index][id]),
          );
          const toOutgroup = (mean(between(p2, o)) + mean(between(p3, o))) / 2;
          const expected = {
            ...Object.fromEntries(
              ["D", "fd", "df", "D3", "Dplus"].map((key, at) => [key, written[at]]),
            ),
            RNDmin: Math.min(...between(p2, p3)) / toOutgroup,
            dXY_P1_O: mean(between(p1, o)) / 5000,
            pi_P1: (mean(between(p1, p1)) * p1.length) / (p1.length - 1) / 5000,
            segregating_sites: sites[index],
          };
          expect(tuned).toMatchObject(nearly(expected));
        }
      }),
      { numRuns: 15 },
    );
  });

  it("leaves every ratio undefined where there are no sites, also after a replicate with some", () => {
    const text = msText([
      ["00", "11", "10", "01"],
      ["", "", "", ""],
    ]);
    const [, { tuned }] = scoreFile(fileOf("a.ms", text), designOf([1, 1, 1, 1], 10));
    expect(tuned).toMatchObject({ D: null, fd: null, D3: null, RNDmin: null, dXY_P1_O: 0 });
  });

  it.skipIf(!hasShared)("gives quartet.ms its expected values", () => {
    const expected = sharedJson("genotypes/quartet/expected.json").as_given.statistics;
    const file = fileAt(shared("genotypes/quartet/quartet.ms"));
    const [{ tuned }] = scoreFile(file, designOf([54, 50, 58, 40], 5e6));
    const { D, fd, df, D3, Dplus, RNDmin, dXY } = expected;
    const values = { D, fd, df, D3, Dplus, RNDmin: RNDmin.P2_P3, dXY_P2_P3: dXY.P2_P3 };
    expect(tuned).toMatchObject(nearly(values));
  });
});
