/** Whether printed output, or a text file, is the same answer as the original's. */
import { DURATION, isNumber, printedLines, type PrintedLine } from "../../process/printed-lines";
import { sameOutput } from "../../process/same-output";
import type { Tally } from "./ask";

/** `isUnsteady`: what looks like a result differs between the original's own runs. */
export type TextTally = Tally & { isUnsteady: boolean };

const ABOUT_TIME = /time|took|elapsed|\bsec|duration|wall|cpu|finish|done in|complete|\beta\b/i;
const ABOUT_THE_RUN =
  /clock|stamp|\bnow\b|start|date|memory|rss|rate|speed|throughput|\bpid\b|process|thread|worker|port|te?mp|\b(?:run|job).?id/i;
const PROGRESS_BAR = /^.*\[\d+:\d\d.*(?:it\/s|s\/it).*$/gm;
const LONGEST_SHOWN = 300;

/** A loop that is gone draws no progress bar. */
export function withoutProgress(text: string): string {
  return text.includes("it") ? text.replace(PROGRESS_BAR, "") : text;
}

/** A bare number of nanoseconds is likelier to be a result, unless it is today's date. */
function couldBeClock(value: number, seconds: number): boolean {
  const isDuration = (time: number): boolean => time >= 0.2 * seconds && time <= 1.5 * seconds;
  const isToday = (time: number): boolean => Math.abs(time - Date.now() / 1000) < 86_400;
  return [value, value / 1e3].some(isDuration) || [value, value / 1e3, value / 1e9].some(isToday);
}

function isUnsteady([first, ...repeats]: readonly string[], seconds: number): boolean {
  const numbersIn = ({ tokens }: PrintedLine): string[] =>
    tokens.filter(isNumber).map((token) => Number(token).toPrecision(8));
  const others = repeats.map((text) => new Set(printedLines(text).flatMap(numbersIn)));
  const varies = (number: string): boolean =>
    others.some((numbers) => !numbers.has(number)) && !couldBeClock(Number(number), seconds);
  return printedLines(first).some(
    (line) =>
      !ABOUT_TIME.test(line.text) && !ABOUT_THE_RUN.test(line.text) && numbersIn(line).some(varies),
  );
}

function differenceAt(
  line: number,
  expected: string | null,
  actual: string | null,
): Tally["difference"] {
  const [a, b] = [expected ?? "", actual ?? ""];
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const from = same < LONGEST_SHOWN / 2 ? 0 : same - LONGEST_SHOWN / 2;
  const cut = (text: string | null): string | null =>
    text && (from > 0 ? "…" : "") + text.slice(from, from + LONGEST_SHOWN);
  return { where: `line ${line}`, expected: cut(expected), actual: cut(actual) };
}

/** `seconds` is how long the original runs. */
export function samePrinted(
  originals: readonly string[],
  actual: string,
  seconds: number,
): TextTally {
  const { agrees, varying, largestDifference, difference } = sameOutput(originals, actual);
  return {
    same: Number(agrees === true),
    varying,
    largestDifference,
    difference: difference && differenceAt(difference.line, difference.expected, difference.actual),
    isUnsteady: varying > 0 && isUnsteady(originals, seconds),
  };
}

/** In a file, "12:30:05" or "40 ms" is data, unless it varies by itself or its line says otherwise. */
export function sameTextFile(
  originals: readonly string[],
  actual: string,
  seconds: number,
): TextTally {
  const tally = samePrinted(originals, actual, seconds);
  if (tally.difference) return tally;
  const [first, ...repeats] = originals.map((text) => text.split("\n"));
  const lines = actual.split("\n");
  const known = new Set(lines);
  const row = first.findIndex(
    (line, at) =>
      !known.has(line) &&
      repeats.every((others) => others[at] === line) &&
      !ABOUT_TIME.test(line) &&
      printedLines(line)[0]?.tokens.includes(DURATION),
  );
  return row < 0
    ? tally
    : { ...tally, difference: differenceAt(row + 1, first[row], lines[row] ?? null) };
}
