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
    beta: [-0.9888553820065774, -1.1115931042674467, 0.21371302690103064],
    sigma: 0.771321044230394,
    gamma: 0.7539299463132294,
  },
  doubled: [-42290.03784, 40377.12828, 25024.04795, 5890.812184, 100715.908],
  saturating: [-13127.88448, 4816.874135, -1828.476795, 1596.176203, 25097.83032, 1504.564794],
};

/** Runs a variant's steps, and records nothing. */
export const UNTRACED = { step: <T>(_: string, work: () => T) => work() };
