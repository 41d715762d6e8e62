import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasShared, sharedJson } from "../../../../test/support/fixtures";
import { simulation, SMALL } from "../../../../test/support/power";

function moments(column: (number | null)[]) {
  const values = column.filter((value) => value !== null);
  const n = values.length;
  const mean = values.reduce((a, b) => a + b, 0) / n;
  const central = (power: number) => values.reduce((a, b) => a + (b - mean) ** power, 0) / n;
  const variance = central(2);
  const errorOfVariance = Math.sqrt((central(4) - variance ** 2) / n);
  return { n, mean, variance, errorOfMean: Math.sqrt(variance / n), errorOfVariance };
}

describe("against theory", () => {
  it("gives each divergence its expected mean, with and without the pulse", () => {
    const [N, T, mu, gamma] = [5000, 20_000, 2e-8, 0.3];
    const times = { pulseTime: 0.5, sisterSplit: 1.5, donorSplit: 4, outgroupSplit: 7 };
    const model = { ...SMALL, ...times, populationSize: N, timeUnit: T, mutationRate: mu, gamma };
    const apart = (units: number) => 2 * mu * (units * T + 2 * N);
    for (const [arm, g] of [["null", 0] as const, ["alternative", gamma] as const]) {
      const scores = simulation(model).scores(arm, 500);
      const expected = {
        pi_P1: apart(0),
        dXY_P1_P2: (1 - g) * apart(1.5) + g * apart(4),
        dXY_P1_P3: apart(4),
        dXY_P2_P3: (1 - g) * apart(4) + g * apart(0.5),
        dXY_P1_O: apart(7),
      };
      for (const [name, value] of Object.entries(expected)) {
        const { mean, errorOfMean } = moments(scores.map((each) => each[name]));
        expect(Math.abs(mean - value) / errorOfMean, `${name} of the ${arm}`).toBeLessThan(4);
      }
    }
  });

  // Two loci ρ apart have coalescence times that correlate by (ρ + 18) / (ρ² + 13ρ + 18).
  it.each([0, 2, 20])("gives a pair's differences their variance at ρ = %d", (rho) => {
    const [theta, length, steps] = [40, 100_000, 10_000];
    const { scores } = simulation({
      haplotypes: "2,1,1,1",
      length,
      pulseTime: 0,
      sisterSplit: 0,
      donorSplit: 0,
      outgroupSplit: 0,
      mutationRate: theta / 40_000 / length,
      recombinationRate: rho / 40_000 / length,
    });
    let correlation = 0;
    for (let x = 0.5 / steps; x < 1; x += 1 / steps) {
      const r = rho * x;
      correlation += (2 * (1 - x) * (r + 18)) / (r * r + 13 * r + 18) / steps;
    }
    const found = moments(scores("null", 10_000).map(({ pi_P1 }) => pi_P1 * length));
    expect(Math.abs(found.mean - theta) / found.errorOfMean).toBeLessThan(4);
    const expected = theta + theta ** 2 * correlation;
    expect(Math.abs(found.variance - expected) / found.errorOfVariance).toBeLessThan(4);
  });

  it("passes the four-gamete test without recombination, and fails it with", () => {
    const hasFourGametes = (recombinationRate: number) => {
      const rows = simulation({ ...SMALL, recombinationRate, mutationRate: 3e-9 }).haplotypes(
        "alternative",
        0,
      );
      const sites = [...rows[0]].map((_, site) => site);
      const gametes = (x: number, y: number) => new Set(rows.map((row) => row[x] + row[y])).size;
      return sites.some((x) => sites.some((y) => x < y && gametes(x, y) === 4));
    };
    expect([hasFourGametes(0), hasFourGametes(1e-8)]).toEqual([false, true]);
  });
});

describe("any small model", () => {
  it("gives only variable sites, whatever was simulated before", () => {
    const models = fc.record({
      seed: fc.maxSafeNat(),
      gamma: fc.constantFrom(0, 0.5, 1),
      timeUnit: fc.constantFrom(1, 3000, 50_000),
      pulseTime: fc.constantFrom(0, 1, 2),
      length: fc.integer({ min: 1, max: 20_000 }),
      recombinationRate: fc.constantFrom(0, 1e-300, 3e-8),
      haplotypes: fc
        .array(fc.integer({ min: 1, max: 40 }), { minLength: 4, maxLength: 4 })
        .map(String),
    });
    fc.assert(
      fc.property(models, (model) => {
        const used = simulation(model);
        used.scores("null", 2);
        const rows = used.haplotypes("alternative", 5);
        expect(rows).toEqual(simulation(model).haplotypes("alternative", 5));
        const fixed = [...rows[0]].filter((first, site) =>
          rows.every((row) => row[site] === first),
        );
        expect(fixed).toEqual([]);
      }),
      { numRuns: 30 },
    );
  });

  it("differs by seed, by arm and by replicate", () => {
    const rows = (seed: number, arm: "null" | "alternative", replicate: number) =>
      simulation({ ...SMALL, gamma: 0, seed })
        .haplotypes(arm, replicate)
        .join();
    const all = [0, 1].flatMap((seed) =>
      [0, 1].flatMap((n) => [rows(seed, "null", n), rows(seed, "alternative", n)]),
    );
    expect(new Set(all).size).toBe(8);
  });
});

describe.skipIf(!hasShared)("against msprime", () => {
  it.each([0, 1, 2, 3, 4, 5])("matches scenario %d of simulation.json", (index) => {
    const { scenarios, ...reference } = sharedJson("genotypes/simulation.json");
    const { gamma, statistics, ...scenario } = scenarios[index];
    const scores = simulation({
      gamma,
      timeUnit: scenario.time_unit_generations,
      recombinationRate: scenario.recombination_rate,
      length: reference.sequence_length,
      haplotypes: reference.haplotypes_per_population,
    }).scores("alternative", 1000);
    const ours = (name: string) =>
      moments(scores.map((each) => each[name.replace(/^(RNDmin).*/, "$1")]));

    // Nearly always 0 or undefined there, so the reference's own SD cannot be trusted.
    const isRare = scenario.name.startsWith("deep") && gamma === 0;
    const poorTests = isRare ? ["ABBA", "BABA", "D", "fd", "df"] : [];
    expect(Object.keys(statistics)).toHaveLength(14);
    expect(Math.abs(ours("D").n - statistics.D.defined)).toBeLessThan(70);
    for (const [name, { mean, sd, defined }] of Object.entries(statistics)) {
      if (poorTests.includes(name)) continue;
      const found = ours(name);
      const allowed = 4 * sd * Math.sqrt(1 / found.n + 1 / defined);
      expect(Math.abs(found.mean - mean), `the mean of ${name}`).toBeLessThanOrEqual(allowed);
    }
    const sd = Math.sqrt(ours("segregating_sites").variance);
    expect(Math.abs(sd / statistics.segregating_sites.sd - 1)).toBeLessThan(0.13);
  });
});
