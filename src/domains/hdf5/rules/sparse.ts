/** A sparse matrix is fast along its stored lines, and slow across them. */
import { fix } from "../../../findings/fix";
import { formatBytes, formatCount, formatRatio, sentences } from "../../../report/format";
import type { Range } from "../answer";
import { formatRanges, SELECTION_PARAMETER } from "../selection";
import transposeSparse from "../snippets/transpose_sparse.py?raw";
import { isAcrossLines, linesOf, sparseCost, transposed } from "../sparse";
import { withPlugins } from "./code";
import { measuredCost, named, type Hdf5Rule } from "./context";

const LINE = { csr: "row", csc: "column" };

export const sparseDirection: Hdf5Rule = (context) => {
  const matrix = context.answer.sparse;
  if (!matrix) return null;
  const { path, shape, format, selection, entries, entryBytes } = matrix;
  const stored = `It is a sparse matrix in ${format.toUpperCase()}, whose ${formatCount(entries)} entries are stored ${LINE[format]} after ${LINE[format]}.`;
  const costs = (ranges: Range[]): string => {
    const { wanted, touched } = sparseCost(matrix, ranges);
    return `${formatRanges(ranges, shape)} wants about ${formatBytes(wanted)} and touches ${formatBytes(touched)}`;
  };
  const common = { severity: "info", path, view: "reads" } as const;
  if (!selection) {
    const [fast, slow] = linesOf(matrix);
    if (!isAcrossLines(matrix, slow)) return null;
    return {
      ...common,
      rule: "read-direction",
      title: `${named(path)} is built to be read as ${formatRanges(fast, shape)}`,
      evidence: `${stored} On average, ${costs(fast)}, and ${costs(slow)}.`,
      fix: `To have your own way of reading judged, give it as ${SELECTION_PARAMETER}.`,
    };
  }
  const read = `${named(path)}${formatRanges(selection, shape)}`;
  const evidence = sentences(
    `${stored} On average, ${costs(selection)}.`,
    measuredCost(context.workload(path, "selection"), "one read"),
  );
  if (!isAcrossLines(matrix, selection))
    return {
      ...common,
      rule: "selection-cost",
      title: `What one read of ${read} costs`,
      evidence,
      fix: "",
    };
  const { wanted, touched } = sparseCost(matrix, selection);
  const other = transposed(matrix).format;
  const tried = context.tried(path, "transpose");
  return {
    ...common,
    rule: "sparse-access-mismatch",
    severity: "high",
    title: `${read} goes through ${formatRatio(touched / wanted)} the data that it wants`,
    evidence: sentences(evidence, tried?.sentence),
    fix: fix(
      `If the matrix, ${formatBytes(entries * entryBytes)}, fits in memory, load it once and slice it there, or ask for all your ${LINE[other]}s in one read.`,
      `Otherwise write a copy of the whole file with the matrix in ${other.toUpperCase()}, on a machine with four times that memory. AnnData then gives a ${other}_matrix of the same values, and ${LINE[format]}s become the slow reads. Nothing else changes:`,
      context.python(withPlugins(transposeSparse, matrix.filters), path),
    ),
    variant: tried?.variant,
  };
};
