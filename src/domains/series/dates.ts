/** The dates beside a table's series. Rows are taken as they stand, so these only raise doubts. */

const DATES = [
  /\d{4}(-\d\d?|[/.]\d\d?[/.]\d\d?)/, // 2024-01-31, 2024-01
  /\d\d?[-/.]\d\d?[-/.]\d{2,4}/, // 31.01.2024
  /\d\d?[- ][a-z]{3,9}[- ]\d{2,4}/, // 31-Jan-24
  /(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]* \d\d?,? \d{4}/,
];

export const STARTS_WITH_DATE = new RegExp(
  `^"?(${DATES.map(({ source }) => source).join("|")})(?!\\d)`,
  "im",
);

const DAY_FIRST = /^(\d\d?)[-/.](\d\d?)[-/.]/;

/** 01/02/2024 is read both ways, and the rows are in order if either says so. */
const READINGS: ((label: string) => number)[] = [
  (label) => (STARTS_WITH_DATE.test(label) ? Date.parse(label) : Number(label)),
  (label) => (DAY_FIRST.test(label) ? Date.parse(label.replace(DAY_FIRST, "$2/$1/")) : NaN),
];

/** Null if the labels rise, or are not times. Otherwise the first row that does not come later. */
export function disorderOf(labels: readonly string[]): "reversed" | number | null {
  const readings = READINGS.map((read) => labels.map(read)).filter((times) =>
    times.every(Number.isFinite),
  );
  const firstNot = (sign: number): number[] =>
    readings.map((times) =>
      times.findIndex((time, row) => row > 0 && sign * (time - times[row - 1]) <= 0),
    );
  const stalls = firstNot(1);
  if (readings.length === 0 || stalls.includes(-1)) return null;
  return firstNot(-1).includes(-1) ? "reversed" : Math.max(...stalls);
}
