/** PLINK's .fam and .psam, and EIGENSTRAT's .ind. */
import { readSmallText } from "../../../io/content";
import type { FileRef } from "../../../io/source";
import { formatCount, plural, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { PopulationMap } from "../populations/map";
import { firstRepeated, LEAVE_OUT, MAX_MAP_BYTES } from "../populations/names";
import { hasEnding } from "./companions";

interface SampleList {
  samples: string[];
  /** Absent for a .psam with neither families nor populations. */
  populations?: PopulationMap;
  males: number[];
}

/** Where a list has what; −1 for a column that it lacks. */
interface Columns {
  sample: number;
  family: number;
  population: number;
  sex: number;
  least: number;
  expected: string;
}

const FAM: Columns = {
  sample: 1,
  family: 0,
  population: 0,
  sex: 4,
  least: 5,
  expected: "a .fam has a family, a sample, two parents, a sex and a phenotype",
};
const IND: Columns = {
  sample: 0,
  family: -1,
  population: 2,
  sex: 1,
  least: 3,
  expected: "an .ind has a sample, its sex and its population",
};

/** A .psam with no heading is a .fam. */
function columnsOf(ref: FileRef, lines: readonly string[]): Columns {
  if (hasEnding(ref, "ind")) return IND;
  const heading = hasEnding(ref, "psam") && lines.findLast((line) => /^#[FI]ID\b/.test(line));
  if (!heading) return FAM;
  const names = heading.slice(1).trim().toUpperCase().split(/\s+/);
  const [sample, family, sex] = ["IID", "FID", "SEX"].map((name) => names.indexOf(name));
  if (sample < 0) throw fileError(ref.name, "header", "a .psam must have a column IID.");
  const named = names.findIndex((name) => /^POP(ULATION)?$/.test(name));
  const expected = `its heading promises ${plural(names.length, "column")}`;
  const population = named < 0 ? family : named;
  return { sample, family, population, sex, least: names.length, expected };
}

/** In the file's order. */
export function readSampleList(ref: FileRef): SampleList {
  const lines = readSmallText(ref, MAX_MAP_BYTES, "a list of samples").split(/\r\n?|\n/);
  const columns = columnsOf(ref, lines);
  const { sample, family, population, sex, least, expected } = columns;
  const rows = lines.flatMap((line, index) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const cells = line.trim().split(/\s+/);
    if (cells.length >= least) return [cells];
    const cause = `${expected} on each line, and this has ${plural(cells.length, "column")}.`;
    throw fileError(ref.name, `line ${formatCount(index + 1)}`, cause);
  });
  if (rows.length === 0) throw fileError(ref.name, null, "it lists no sample.");
  // PLINK lets families share a sample's name, and then joins the two as this does.
  const joined = family >= 0 && firstRepeated(rows.map((row) => row[sample])) !== undefined;
  const samples = rows.map((row) => (joined ? `${row[family]}_${row[sample]}` : row[sample]));
  const repeated = firstRepeated(samples);
  if (repeated !== undefined) {
    throw fileError(ref.name, null, `two samples are named ${quote(repeated)}.`);
  }
  // How each tool marks a sample of no population.
  const none = columns === IND ? /^Ignore$/ : population === family ? null : /^(NONE|NA)$/;
  const populationOf = (row: string[]): string =>
    none?.test(row[population]) ? LEAVE_OUT : row[population];
  return {
    samples,
    populations:
      population < 0 ? undefined : new Map(rows.map((row, at) => [samples[at], populationOf(row)])),
    males: [...rows.keys()].filter((at) => /^(1|M|male)$/i.test(rows[at][sex] ?? "")),
  };
}
