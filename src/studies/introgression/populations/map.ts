/** Reads a population map as people type it or save it from a spreadsheet. */
import { formatCount, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";

/** Populations by sample name. */
export type PopulationMap = Map<string, string>;

export const MAX_MAP_BYTES = 2 ** 26;

const EXPECTED = "a population map has a sample and its population on each line";
const SAMPLE_HEADING = /^(sample|ind(iv(idual)?)?|iid|id|name|accession)s?([ _.-]?(id|name))?$/i;
const POPULATION_HEADING = /^(pop(ulation)?|group|species|clade|taxon|fid)s?([ _.-]?(id|name))?$/i;

interface Line {
  number: number;
  cells: string[];
}

/** The separator that most lines have. Tabs come first, so that names may hold the others. */
function separatorOf(lines: readonly string[]): string {
  const unquoted = lines.map((line) => line.replace(/"[^"]*"/g, "x").trim());
  const common = (separator: string): boolean =>
    2 * unquoted.filter((line) => line.includes(separator)).length > lines.length;
  return ["\t", ";", ",", "|"].find(common) ?? " ";
}

function cellsOf(line: string, separator: string): string[] {
  const cell = new RegExp(`\\s*"((?:[^"]|"")*)"|[^\\t${separator}]+`, "g");
  const cells = Array.from(line.matchAll(cell), ([plain, quoted]) =>
    (quoted?.replaceAll('""', '"') ?? plain).trim(),
  ).filter((text) => text !== "");
  // Typed by hand, a map mixes tabs and spaces.
  return cells.length === 1 && separator === "\t" ? cellsOf(line, " ") : cells;
}

function linesOf(text: string): Line[] {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: line.replaceAll("\u00a0", " ").trim(), number: index + 1 }))
    .filter(({ line }) => !/^("?#|sep=.$|[\s,;"]*$)/.test(line));
  const separator = separatorOf(lines.map(({ line }) => line));
  return lines.map(({ line, number }) => ({ number, cells: cellsOf(line, separator) }));
}

/** A row of headings, perhaps under a title, says which columns to take. */
function findColumns(lines: readonly Line[]): {
  first: number;
  sample: number;
  population: number;
} {
  for (const [row, { cells }] of lines.slice(0, 4).entries()) {
    const sample = cells.findIndex((cell) => SAMPLE_HEADING.test(cell));
    const population = cells.findIndex((cell) => POPULATION_HEADING.test(cell));
    if (sample >= 0 && population >= 0) return { first: row + 1, sample, population };
  }
  return { first: 0, sample: 0, population: 1 };
}

export function parsePopulationMap(text: string, name: string): PopulationMap {
  const lines = linesOf(text);
  const columns = findColumns(lines);
  const map: PopulationMap = new Map();
  for (const { number, cells } of lines.slice(columns.first)) {
    const place = `line ${formatCount(number)}`;
    const [sample, population] = [cells[columns.sample], cells[columns.population]];
    if (sample === undefined || population === undefined) {
      throw fileError(name, place, `${EXPECTED}, and this has only ${quote(cells.join(" "))}.`);
    }
    const earlier = map.get(sample) ?? population;
    if (earlier !== population) {
      const cause = `${quote(sample)} is put in ${quote(population)} here, and in ${quote(earlier)} above; ${EXPECTED}, in that order.`;
      throw fileError(name, place, cause);
    }
    map.set(sample, population);
  }
  if (map.size === 0) throw fileError(name, null, `it names no sample; ${EXPECTED}.`);
  return map;
}

/** The inverse, for populations that the user assigned in the page. */
export function formatPopulationMap(map: PopulationMap): string {
  const cell = (text: string): string => `"${text.replaceAll('"', '""')}"`;
  const lines = Array.from(map, ([sample, population]) => `${cell(population)}\t${cell(sample)}\n`);
  // The population comes first, so that a sample whose name starts with # is not a comment.
  return `population\tsample\n${lines.join("")}`;
}
