/** Whether a run printed the same answer as the runs of an original. */
import { groupBy } from "../../analysis/lists";
import { DURATION, isNumber, printedLines, type PrintedLine } from "./printed-lines";

/** The relative difference allowed between floating-point values printed to ten or more digits. */
const PRINTED_TOLERANCE = 1e-9;
const LEAST_DIGITS = 10;

export interface Difference {
  /** In the original's output, or in the other's if the original has no such line. */
  line: number;
  /** Null where that side has no such line. */
  expected: string | null;
  actual: string | null;
}

export interface Agreement {
  /** Null if nothing stable was printed. */
  agrees: boolean | null;
  /** Relative, among the floating-point values that were within the tolerance. */
  largestDifference: number;
  /** How many values or lines were not compared, since they vary between runs of the original. */
  varying: number;
  /** The first, if `agrees` is false. */
  difference?: Difference;
}

export interface Allowance {
  tolerance?: number;
  /** For two words or numbers that are known to differ, such as the two runs' thread counts. */
  isExcused?(expected: string, actual: string, line: string): boolean;
  /** Lines may come in any order, even if those of the original never did. */
  anyOrder?: boolean;
}

/** A line of the original, with the places of the tokens that vary by themselves. */
interface Expected extends PrintedLine {
  varies: ReadonlySet<number>;
}

function isLongFloat(token: string): boolean {
  if (token.length <= LEAST_DIGITS || !token.includes(".") || !isNumber(token)) return false;
  return token.replace(/e.*|\D/gi, "").replace(/^0+/, "").length >= LEAST_DIGITS;
}

/** Infinite unless the two are identical, or are floating-point values that may differ. */
function gapBetween(a: string, b: string): number {
  if (a === b) return 0;
  if (!(isLongFloat(a) && isNumber(b)) && !(isLongFloat(b) && isNumber(a))) return Infinity;
  const [x, y] = [Number(a), Number(b)];
  return Math.abs(x - y) / Math.max(Math.abs(x), Math.abs(y)) || 0;
}

/** The largest gap between the two lines' values. */
function gapInLine(expected: Expected, actual: PrintedLine, { isExcused }: Allowance): number {
  const { tokens, varies } = expected;
  if (expected.text === actual.text || varies.size === tokens.length) return 0;
  if (tokens.length !== actual.tokens.length) return Infinity;
  // Padding follows the width of what is printed, so spaces count only where all else is the same.
  let mayBePadded = false;
  let gap = 0;
  for (const [place, token] of tokens.entries()) {
    const other = actual.tokens[place];
    mayBePadded ||= token !== other || token === DURATION;
    if (!varies.has(place) && !isExcused?.(token, other, expected.text))
      gap = Math.max(gap, gapBetween(token, other));
  }
  return mayBePadded || varies.size > 0 ? gap : Infinity;
}

function learn(line: PrintedLine, repeats: readonly PrintedLine[], tolerance: number): Expected {
  const varies = [...line.tokens.keys()].filter((place) =>
    repeats.some(
      ({ tokens }) =>
        tokens.length !== line.tokens.length ||
        gapBetween(line.tokens[place], tokens[place]) > tolerance,
    ),
  );
  return { ...line, varies: new Set(varies) };
}

/** Labels alone prove nothing where the numbers that they label vary, or are durations. */
function holdsAnAnswer(lines: readonly Expected[], varying: number): boolean {
  const hasNumber = ({ tokens, varies }: Expected): boolean =>
    tokens.some((token, place) => !varies.has(place) && isNumber(token));
  const isFixedText = ({ tokens }: Expected): boolean => !tokens.includes(DURATION);
  return lines.some(hasNumber) || (varying === 0 && lines.some(isFixedText));
}

const keyOf = ({ tokens }: PrintedLine): string =>
  tokens.map((token) => (isLongFloat(token) ? "a float" : token)).join("\n");

/** Whether some run has other lines than the first, or the same ones in another order. */
function isIrregular([first, ...repeats]: readonly PrintedLine[][]): boolean {
  const keys = first.map(keyOf);
  const known = new Set(keys);
  const isMoved = (key: string, row: number): boolean => key !== keys[row] && known.has(key);
  return repeats.some((lines) => lines.length !== first.length || lines.map(keyOf).some(isMoved));
}

/** For each of `lines`, its like among `others`. Those alike but for their floats pair up by size. */
function partnersOf(
  lines: readonly PrintedLine[],
  others: readonly PrintedLine[],
): Map<number, PrintedLine | undefined> {
  const size = ({ tokens }: PrintedLine): number => Number(tokens.find(isLongFloat) ?? 0);
  const byKey = (all: readonly PrintedLine[]): [string, PrintedLine[]][] =>
    groupBy(
      all.toSorted((a, b) => size(a) - size(b)),
      keyOf,
    );
  const offered = new Map(byKey(others));
  return new Map(
    byKey(lines).flatMap(([key, alike]) =>
      alike.map(({ number }, rank) => [number, offered.get(key)?.[rank]] as const),
    ),
  );
}

type Tolerant = Allowance & { tolerance: number };

interface Pairing {
  expected: Expected[];
  /** In step with `expected`, and then any that the original lacks. */
  actual: (PrintedLine | undefined)[];
  linesLeftOut: number;
}

function inOrder(runs: PrintedLine[][], actual: PrintedLine[], { tolerance }: Tolerant): Pairing {
  const [first, ...repeats] = runs;
  const at = (row: number): PrintedLine[] => repeats.map((lines) => lines[row]);
  const expected = first.map((line, row) => learn(line, at(row), tolerance));
  return { expected, actual, linesLeftOut: 0 };
}

/** Only the lines that every run of the original printed are looked for, wherever they are. */
function inAnyOrder(runs: PrintedLine[][], lines: PrintedLine[], allowance: Tolerant): Pairing {
  const { tolerance } = allowance;
  const [first, ...repeats] = runs;
  const partners = repeats.map((others) => partnersOf(first, others));
  const expected = first.flatMap((line) => {
    const found = partners.flatMap((each) => each.get(line.number) ?? []);
    return found.length === repeats.length ? [learn(line, found, tolerance)] : [];
  });
  const linesLeftOut = Math.max(...runs.map(({ length }) => length)) - expected.length;
  const partner = partnersOf(expected, lines);
  const paired = new Set(partner.values());
  const spare = lines.filter((line) => !paired.has(line));
  const actual: Pairing["actual"] = [];
  for (const line of expected) {
    const fits = (other: PrintedLine): boolean => gapInLine(line, other, allowance) <= tolerance;
    const at = partner.get(line.number) ? -1 : spare.findIndex(fits);
    const found = at < 0 ? partner.get(line.number) : spare.splice(at, 1)[0];
    // A line that has no partner is shown beside one that is left over.
    actual.push(found ?? spare[0]);
    if (!found) break;
  }
  return { expected, actual: linesLeftOut > 0 ? actual : [...actual, ...spare], linesLeftOut };
}

/**
 * Integers, words and text must be identical. Durations and rates never count. What varies by
 * itself, in value or in order, is learnt from `originals`: give two or more.
 */
export function sameOutput(
  originals: readonly string[],
  output: string,
  allowance: Allowance = {},
): Agreement {
  const { tolerance = PRINTED_TOLERANCE } = allowance;
  const runs = [...new Set(originals)].map((text) => printedLines(text));
  const pair = allowance.anyOrder || isIrregular(runs) ? inAnyOrder : inOrder;
  const { expected, actual, linesLeftOut } = pair(runs, printedLines(output), {
    ...allowance,
    tolerance,
  });
  const varying = expected.reduce((count, { varies }) => count + varies.size, linesLeftOut);
  let largestDifference = 0;
  for (let row = 0; row < Math.max(expected.length, actual.length); row++) {
    const [wanted, found] = [expected.at(row), actual.at(row)];
    const gap = wanted && found ? gapInLine(wanted, found, allowance) : Infinity;
    if (gap > tolerance) {
      const line = (wanted ?? found)?.number ?? 0;
      const difference = { line, expected: wanted?.text ?? null, actual: found?.text ?? null };
      return { agrees: false, largestDifference, varying, difference };
    }
    largestDifference = Math.max(largestDifference, gap);
  }
  return { agrees: holdsAnAnswer(expected, varying) || null, largestDifference, varying };
}
