/** The parser says only where it stopped. These look at the line again, and say why. */
import { formatCount, plural, quote } from "../../../../report/format";
import { Stop } from "../../kernels/parser-state";
import { MAX_PLOIDY } from "../../kernels/rows";
import { columnsOf, FIXED_COLUMNS } from "./header";

function genotypeOf(cell: string): string {
  return cell.split(":", 1)[0];
}

export function ploidyAt(line: string, sample: number): number {
  const cell = columnsOf(line)[FIXED_COLUMNS.length + sample] ?? "";
  return genotypeOf(cell).replace(/^[/|]/, "").split(/[/|]/).length;
}

export function describeFault(
  stop: Stop,
  line: string,
  samples: readonly string[],
  sample: number,
): string {
  const columns = columnsOf(line);
  const expected = FIXED_COLUMNS.length + samples.length;
  if (stop === Stop.SampleHeader) {
    return "a second #CHROM line lists other samples than the first. Join such files with bcftools merge.";
  }
  if (columns.length !== expected) {
    const hint = columns.length === 1 ? " Columns must be separated by tabs." : "";
    return `this record has ${plural(columns.length, "column")}, and the header has ${formatCount(expected)}.${hint}`;
  }
  if (stop === Stop.BadPosition) return `POS should be a whole number, not ${quote(columns[1])}.`;

  const name = quote(samples[sample]);
  if (stop === Stop.NeedsMoreSlots) {
    return `sample ${name} has more than ${MAX_PLOIDY} alleles in its genotype, which is the limit.`;
  }
  const genotype = genotypeOf(columns[FIXED_COLUMNS.length + sample]);
  const why = /^[/|]?(\d+|\.)([/|](\d+|\.))*$/.test(genotype)
    ? "but the record has only the alleles 0 and 1."
    : "which is not of the form 0/1, 0|1 or ./.";
  return `sample ${name} has the genotype ${quote(genotype)}, ${why}`;
}

/** A file cut inside its last genotype would otherwise read as a haploid call. */
export function looksCut(lastLine: string, samples: number): boolean {
  const cell = columnsOf(lastLine).at(-1) ?? "";
  const fewerAlleles =
    samples > 1 && ploidyAt(lastLine, samples - 1) < ploidyAt(lastLine, samples - 2);
  return fewerAlleles && !cell.includes(":") && !lastLine.startsWith("#");
}
