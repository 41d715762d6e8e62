/** What 0/1 matrices have in common, as text, .npy or HDF5. */
import type { FileRef } from "../../../../io/source";
import { formatCount, plural } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { formatOption } from "../../options";
import { companionFor } from "../companions";
import { MissingInputError } from "../missing-input";
import { numbered, type FileInfo, type Hints } from "../reader";

/** An axis this many times as long as the other is taken for the sites. */
export const CLEARLY_LONGER = 10;
export const MISSING_ALLELE = 2;
export const WRONG_ALLELE = 3;
export const ONLY_ALLELES =
  "a matrix has a haplotype's allele in each cell: 0, 1, or -1 for missing. Counts of 0, 1 and 2 need another format, such as EIGENSTRAT.";

const MAX_HAPLOTYPES = 2 ** 20;

export interface Axis {
  length: number;
  /** Where the file labels it. */
  names?: string[];
}

export function alleleOf(value: number): number {
  if (value === 0 || value === 1) return value;
  return value < 0 || value === 9 || Number.isNaN(value) ? MISSING_ALLELE : WRONG_ALLELE;
}

/** A map that counts from 1 would put a haplotype of each population in its neighbour. */
export function checkNumbering(name: string, mapped: readonly string[], haplotypes: number): void {
  if (mapped.includes("0") || !mapped.includes(String(haplotypes))) return;
  const cause = `its haplotypes are numbered from 0 to ${haplotypes - 1}, and the map numbers them from 1.`;
  throw fileError(name, null, cause);
}

/** Whether the rows are the sites: by the user's word, the map, or the shape. Null if in doubt. */
function rowsAreSites(rows: Axis, columns: Axis, { orientation, mapped }: Hints): boolean | null {
  if (orientation) return orientation === "sites-by-haplotypes";
  const wanted = new Set(mapped);
  const found = ({ length, names }: Axis): number =>
    names?.filter((name) => wanted.has(name)).length ||
    mapped.filter((name) => /^\d+$/.test(name) && Number(name) <= length).length;
  const [inRows, inColumns] = [found(rows), found(columns)];
  if (inRows !== inColumns) return inColumns > inRows;
  const fits = ({ length }: Axis): boolean => length === mapped.length;
  if (fits(rows) !== fits(columns)) return fits(columns);
  if (rows.length >= CLEARLY_LONGER * columns.length) return true;
  return columns.length >= CLEARLY_LONGER * rows.length ? false : null;
}

export interface MatrixInfo extends Omit<FileInfo, "description" | "pieceCount" | "splittable"> {
  /** Whether the file's first axis is the sites. */
  sitesFirst: boolean;
}

export function describeMatrix(ref: FileRef, rows: Axis, columns: Axis, hints: Hints): MatrixInfo {
  const sitesFirst = rowsAreSites(rows, columns, hints);
  if (sitesFirst === null) {
    const label = (sites: Axis, haplotypes: Axis, which: string): string =>
      `${which}: ${plural(sites.length, "site")} of ${plural(haplotypes.length, "haplotype")}`;
    const message = `${ref.name}: this matrix is ${formatCount(rows.length)} by ${formatCount(columns.length)}, and the sites could be its rows or its columns. Set ${formatOption("orientation")} to sites-by-haplotypes or haplotypes-by-sites.`;
    throw new MissingInputError(message, {
      asks: "setting",
      title: "Are the sites the rows or the columns?",
      name: "orientation",
      options: [
        ["sites-by-haplotypes", label(rows, columns, "Rows")],
        ["haplotypes-by-sites", label(columns, rows, "Columns")],
      ],
    });
  }
  const { length, names } = sitesFirst ? columns : rows;
  if (length === 0 || length > MAX_HAPLOTYPES) {
    const cause = `read this way it has ${plural(length, "haplotype")}; the limit is ${formatCount(MAX_HAPLOTYPES)}.`;
    throw fileError(ref.name, null, cause);
  }
  const wanted = new Set(hints.mapped);
  const byName = names && (wanted.size === 0 || names.some((name) => wanted.has(name)));
  if (!byName) checkNumbering(ref.name, hints.mapped, length);
  return {
    ref,
    sitesFirst,
    samples: byName ? names : numbered(length),
    alleleOne: "derived",
    positions: companionFor(ref, hints.companions["site list"], false) ?? null,
    notes: [`The matrix was read with a ${sitesFirst ? "row" : "column"} for each site.`],
  };
}
