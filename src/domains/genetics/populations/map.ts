/** Reads a population map as people type it or save it from a spreadsheet. */
import { quotedCell } from "../../../document/quoting";
import { splitLine, type Delimiter } from "../../../io/delimited";
import { formatCount, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { DEFAULT_OUTGROUP } from "./names";

/** Populations by sample name. */
export type PopulationMap = Map<string, string>;

const EXPECTED = "a population map has a sample and its population on each line";
const SAMPLE_HEADING = /^(sample|ind(iv(idual)?)?|iid|id|name|accession)s?([ _.-]?(id|name))?$/i;
const POPULATION_HEADING = /^(pop(ulation)?|group|species|clade|taxon|fid)s?([ _.-]?(id|name))?$/i;

interface Line {
  number: number;
  cells: string[];
}

/** The separator that most lines have. Tabs come first, so that names may hold the others. */
function separatorOf(lines: readonly string[]): Delimiter {
  const unquoted = lines.map((line) => line.replace(/"[^"]*"/g, "x").trim());
  const common = (separator: Delimiter): boolean =>
    2 * unquoted.filter((line) => line.includes(separator)).length > lines.length;
  return (["\t", ";", ",", "|"] as const).find(common) ?? " ";
}

/** Empty cells keep their places, except between spaces. */
function cellsOf(line: string, separator: Delimiter): string[] {
  const cells = splitLine(line, separator);
  // Typed by hand, a map mixes tabs and spaces.
  return separator === "\t" && cells.filter(Boolean).length === 1 ? cellsOf(line, " ") : cells;
}

function linesOf(text: string): readonly Line[] {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: line.replaceAll("\u00a0", " "), number: index + 1 }))
    .filter(({ line }) => !/^(\s*"?#|sep=.$|[\s,;"]*$)/.test(line));
  const separator = separatorOf(lines.map(({ line }) => line));
  return pairsOf(
    lines.map(({ line, number }) => ({ number, cells: cellsOf(line, separator) })),
    separator,
  );
}

/** The lines as a sample and its population. A row of headings, perhaps under a title, says where. */
function pairsOf(lines: readonly Line[], separator: Delimiter): readonly Line[] {
  for (const [row, { cells: headings }] of lines.slice(0, 4).entries()) {
    const columns = [SAMPLE_HEADING, POPULATION_HEADING].map((name) =>
      headings.findIndex((cell) => name.test(cell)),
    );
    if (columns.includes(-1)) continue;
    const body = lines.slice(row + 1);
    // R writes row numbers with no heading over them.
    const numbered = body.every(
      ({ cells }) => cells.length === headings.length + 1 && /^\d+$/.test(cells[0]),
    );
    return body.map(({ number, cells }) => ({
      number,
      cells: columns.map((at) => cells[at + Number(numbered)] ?? ""),
    }));
  }
  // Without headings, several tabs in a row are there to line the columns up.
  return separator === "\t"
    ? lines.map(({ number, cells }) => ({ number, cells: cells.filter(Boolean) }))
    : lines;
}

function columnOf(lines: readonly Line[], column: number): Set<string> {
  return new Set(lines.map(({ cells }) => cells[column]));
}

/** Where a map has its samples and their populations. Only the genotype file's `samples` can move the first. */
function columnsOf(lines: readonly Line[], samples: readonly string[]): [number, number] {
  const columns = [0, 1, 2].map((column) => columnOf(lines, column));
  const [first, second] = columns.map((cells) => samples.filter((name) => cells.has(name)).length);
  const sample = second > first ? 1 : 0;
  const hasOutgroup = (column: number): boolean =>
    [...columns[column]].some((name) => name?.toLowerCase() === DEFAULT_OUTGROUP.toLowerCase());
  // As PLINK lists clusters: a family, a sample, then its population.
  const isThird =
    lines.every(({ cells }) => cells[2]) &&
    columns[1].size === lines.length &&
    columns[2].size >= 4 &&
    (hasOutgroup(2) || (!hasOutgroup(1 - sample) && second >= first && second > 0));
  return [sample, isThird ? 2 : 1 - sample];
}

/** The names that a map gives to samples, as far as it tells alone. */
export function samplesIn(text: string): string[] {
  const lines = linesOf(text);
  const [first, second] = [0, 1].map((column) => columnOf(lines, column));
  const isSwapped = second.size === lines.length && first.size < lines.length;
  return [...(isSwapped ? second : first)].filter(Boolean);
}

/** `samples` are the genotype file's. The notes say where its columns were not the usual ones. */
export function parsePopulationMap(
  text: string,
  name: string,
  samples: readonly string[] = [],
): { map: PopulationMap; notes: string[] } {
  const lines = linesOf(text);
  const columns = columnsOf(lines, samples);
  const map: PopulationMap = new Map();
  for (const { number, cells } of lines) {
    const place = (): string => `line ${formatCount(number)}`;
    const [sample, population] = columns.map((column) => cells[column]);
    if (!sample || !population) {
      const cause = `${EXPECTED}, and this has only ${quote(cells.join(" ").trim())}.`;
      throw fileError(name, place(), cause);
    }
    const earlier = map.get(sample) ?? population;
    if (earlier !== population) {
      const cause = `${quote(sample)} is put in ${quote(population)} here, and in ${quote(earlier)} above; ${EXPECTED}, in that order.`;
      throw fileError(name, place(), cause);
    }
    map.set(sample, population);
  }
  if (map.size === 0)
    throw fileError(name, null, `it names no sample, and has at most a heading; ${EXPECTED}.`);
  if (lines.length === 1 && !samples.some((sample) => map.has(sample))) {
    throw fileError(name, null, `it has only one line, which may be a heading; ${EXPECTED}.`);
  }
  const [ofSamples, ofPopulations] = columns.map((column) => column + 1);
  const note = `The map was read with its samples in column ${ofSamples}, and their populations in column ${ofPopulations}.`;
  return { map, notes: ofPopulations === 2 ? [] : [note] };
}

/** The inverse, for populations that the user assigned in the page. */
export function formatPopulationMap(map: PopulationMap): string {
  const lines = Array.from(
    map,
    ([sample, population]) => `${quotedCell(population)}\t${quotedCell(sample)}\n`,
  );
  // The population comes first, so that a sample whose name starts with # is not a comment.
  return `population\tsample\n${lines.join("")}`;
}
