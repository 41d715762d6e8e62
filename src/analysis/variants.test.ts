import { expect, it } from "vitest";
import { around, variantWith } from "../../test/support/timed-reports";
import { comparisonTable } from "../document/tables/timings";
import { compareVariants, formatSpeedUp } from "./variants";

const slice = { unit: "sites", size: 100, of: 1000 };
const variants = [
  variantWith("sum", [4, 4, 4], { label: "Loops", slice }),
  variantWith("sum", [1, 1, 1], { label: "Tuned", slice }),
  variantWith("sum", [0.1], { label: "Broken", agrees: false }),
  variantWith("Whole run", around(1), { backend: "external" }),
];

it("sets each variant against the first of its job, and gives a wrong one no speed-up", () => {
  const [comparison, ...others] = compareVariants(variants);
  const { caption, rows } = comparisonTable(comparison);
  expect(others).toEqual([]);
  expect(caption).toBe("sum, on the first 100 of 1,000 sites");
  expect(rows.map(([label, , , ...rest]) => [label, ...rest])).toEqual([
    ["Loops", "baseline", "agrees", "≈ 40.0 s"],
    ["Tuned", "4.0×", "agrees", "≈ 10.0 s"],
    ["Broken", "none", "WRONG", ""],
  ]);
});

it("says when a speed-up is within the noise", () => {
  expect(formatSpeedUp({ value: 1.1, low: 0.9, high: 1.3 })).toBe(
    "1.10× (0.90–1.30×, within noise)",
  );
  expect(formatSpeedUp({ value: 1.5, low: 1.4, high: 1.6 })).toBe("1.50× (1.40–1.60×)");
});

it("says on how much an extrapolated time was measured", () => {
  const on = (size: number) => variantWith("sum", [1], { slice: { unit: "sites", size, of: 1e6 } });
  const { rows } = comparisonTable(compareVariants([on(20), on(250_000), on(1e6)])[0]);
  expect(rows.slice(0, 2).map(([, time, interval]) => [time, interval])).toEqual([
    [expect.stringMatching(/^≈ /), "timed on 1 in 50,000"],
    ["≈ 4.00 s", "timed on 25%"],
  ]);
});

it("puts workloads that have no rival in one table, with no speed-up", () => {
  const comparisons = compareVariants([variantWith("SVD", [2]), variantWith("CNN", [1])]);
  const { columns, rows } = comparisonTable(comparisons[0]);
  expect(comparisons).toHaveLength(1);
  expect(columns.map(({ label }) => label)).not.toContain("Speed-up");
  expect(rows.map((row) => row.slice(0, 2))).toEqual([
    ["SVD", "2.00 s"],
    ["CNN", "1.00 s"],
  ]);
});
