import type { Difference } from "../../analysis/compare/differences";
import type { FunctionChanges } from "../../analysis/compare/functions";
import type { Judgement } from "../../analysis/compare/judge";
import { verdictWords } from "../../analysis/compare/verdicts";
import type { Cell, TimingComparison } from "../../analysis/compare/workloads";
import {
  formatCount,
  formatPercent,
  formatRatio,
  formatSeconds,
  plural,
} from "../../report/format";
import type { Table } from "../model";

const FUNCTIONS_SHOWN = 12;
const MAX_CELL_LENGTH = 70;

const PARTS = { study: "", machine: "Machine: ", input: "Input: ", params: "Parameter: " };

export const FORMATS: Record<FunctionChanges["unit"], (amount: number) => string> = {
  s: formatSeconds,
  samples: (amount) => plural(Math.round(amount), "sample"),
  share: formatPercent,
};

function cut(text: string): string {
  if (text.length <= MAX_CELL_LENGTH) return text;
  // Names that are alike mostly differ at their ends.
  return `${text.slice(0, MAX_CELL_LENGTH - 21)}…${text.slice(-20)}`;
}

function formatJudgement({ speedUp, interval }: Judgement): string {
  if (!interval) return formatRatio(speedUp);
  const [low, high] = interval.map(formatRatio);
  return `${formatRatio(speedUp)} (${low.slice(0, -1)}–${high})`;
}

function verdictCells(base: Cell | null, cell: Cell | null): string[] {
  if (cell?.against) return [formatJudgement(cell.against), verdictWords(cell.against)];
  return ["", cell?.flaw ?? (cell && base?.flaw ? `baseline: ${base.flaw}` : "")];
}

/** `only` leaves out all sides but that one and the baseline. */
export function workloadTable({ sides, workloads }: TimingComparison, only?: number): Table {
  const others = only === undefined ? [...sides.keys()].slice(1) : [only];
  return {
    caption: `Against “${sides[0]}”`,
    columns: [
      { label: "Workload" },
      { label: sides[0], numeric: true },
      ...others.flatMap((side) => [
        { label: sides[side], numeric: true },
        { label: "Speed-up", numeric: true },
        { label: "Verdict" },
      ]),
    ],
    rows: workloads.map(({ name, unit, cells }) => {
      const time = (cell: Cell | null): string => (cell ? FORMATS[unit](cell.median) : "not run");
      return [
        cut(name),
        time(cells[0]),
        ...others.flatMap((side) => [time(cells[side]), ...verdictCells(cells[0], cells[side])]),
      ];
    }),
  };
}

/** A table for each side but the baseline, which suits a terminal's width. */
export function workloadTables(comparison: TimingComparison): Table[] {
  if (comparison.workloads.length === 0) return [];
  return comparison.sides.slice(1).map((_, index) => workloadTable(comparison, index + 1));
}

export function differenceTable(differences: readonly Difference[], sides: string[]): Table {
  return {
    caption: "What else differs",
    columns: ["", ...sides].map((label) => ({ label })),
    rows: differences.map(({ part, name, values }) => [
      PARTS[part] + name,
      ...values.map((value) => cut(value ?? "–")),
    ]),
  };
}

export function functionTable({ unit, functions }: FunctionChanges, sides: string[]): Table {
  const format = FORMATS[unit];
  const shown = functions.slice(0, FUNCTIONS_SHOWN).filter(({ change }) => change !== 0);
  const hasCalls = shown.some(({ before, after }) => before?.calls || after?.calls);
  const labels = [...sides, "Change", ...(hasCalls ? ["Calls"] : [])];
  return {
    caption: `Largest changes in ${unit === "share" ? "share of " : ""}self time`,
    columns: [{ label: "Function" }, ...labels.map((label) => ({ label, numeric: true }))],
    rows: shown.map(({ name, before, after, change }) => {
      const calls = [before, after].map((cost) => (cost?.calls ? formatCount(cost.calls) : "–"));
      return [
        cut(name),
        ...[before, after].map((cost) => (cost ? format(cost.self) : "–")),
        `${change > 0 ? "+" : "−"}${format(Math.abs(change))}`,
        ...(hasCalls ? [calls.join(" → ")] : []),
      ];
    }),
  };
}
