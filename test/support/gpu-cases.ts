/** Small tables made from formulas, with what pandas 3.0 and SciPy say of them. */

const isGap = (step: number, path: number) =>
  (step * 7 + path * 3) % 11 === 0 || (path === 1 && step < 3);

/** Three dated price series with gaps, one of which starts late. */
export function pricesCsv(steps: number) {
  const rows = Array.from({ length: steps }, (_, step) => {
    const date = new Date(Date.UTC(2001, 0, 1 + step)).toISOString().slice(0, 10);
    const price = (path: number) =>
      isGap(step, path) ? "" : 100 * (path + 1) + ((step * step * (path + 2)) % 97) / 4;
    return [date, ...[0, 1, 2].map(price)].join(",");
  });
  return ["Date,SECRETA,SECRETB,SECRETC", ...rows, ""].join("\n");
}

/** The last row of `ewm(span=90, adjust=False).mean()`, by number of steps. */
export const PANDAS_LAST = {
  "20": [103.76952195351697, 208.23154456999634, 303.95714558195255],
  "5000": [112.39629203078425, 211.96349894085733, 311.7878165286042],
};

/** Every hundredth row has a gap. */
export function regressionCsv(rows: number) {
  const lines = Array.from({ length: rows }, (_, row) => {
    const [a, b, c] = [((row * 37) % 101) / 25 - 2, ((row * row) % 89) / 20 - 2, (row % 7) / 4];
    return [a, a - b + ((row * 53) % 17) / 8, row % 100 === 99 ? "NA" : b, c].join(",");
  });
  return ["SECRETA,y,SECRETB,SECRETC", ...lines, ""].join("\n");
}

/** For 3,000 rows at this point: SciPy's log density, then its gradient by central differences. */
export const SCIPY = {
  point: {
    beta: [0.43273252121478173, 0.8178767332430917, 1.5945188168294333],
    sigma: 0.5014232552270486,
    gamma: 0.9058079096401793,
  },
  doubled: [-118934.1487, 4748.786569, -128611.2673, -53277.90209, 465733.1168],
  saturating: [-28899.77005, 5644.758769, -11835.20387, -319.9905681, 106614.2145, 5224.473347],
};
