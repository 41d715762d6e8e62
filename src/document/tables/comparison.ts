import type { Difference } from "../../analysis/compare/differences";
import type { FunctionChange, FunctionChanges } from "../../analysis/compare/functions";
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
import { numeric, tableOf, text } from "../table";

type Workload = TimingComparison["workloads"][number];

const FUNCTIONS_SHOWN = 12;
const MAX_CELL_LENGTH = 70;

const PARTS = { study: "", machine: "Machine: ", input: "Input: ", params: "Parameter: " };

export const FORMATS: Record<
  FunctionChanges["unit"] | Workload["unit"],
  (amount: number) => string
> = {
  s: formatSeconds,
  samples: (amount) => plural(Math.round(amount), "sample"),
  count: formatCount,
  share: formatPercent,
};

/** Names that are alike mostly differ at their ends, so the middle goes. */
export function cut(name: string, most = MAX_CELL_LENGTH): string {
  if (name.length <= most) return name;
  const end = Math.min(20, Math.floor(0.75 * most));
  return `${name.slice(0, most - end - 1)}…${name.slice(-end)}`;
}

function formatJudgement(judgement?: Judgement | null): string {
  if (!judgement) return "";
  const { speedUp, interval } = judgement;
  if (!interval) return formatRatio(speedUp);
  const [low, high] = interval.map(formatRatio);
  return `${formatRatio(speedUp)} (${low.slice(0, -1)}–${high})`;
}

function verdictOn(cell: Cell | null, base: Cell | null): string {
  if (cell?.against) return verdictWords(cell.against);
  return cell?.flaw ?? (cell && base?.flaw ? `baseline: ${base.flaw}` : "");
}

function timeOn(side: number, { unit, cells }: Workload): string {
  return cells[side] ? FORMATS[unit](cells[side].median) : "not run";
}

/** `only` leaves out all sides but that one and the baseline. */
export function workloadTable({ sides, workloads }: TimingComparison, only?: number): Table {
  const others = only === undefined ? [...sides.keys()].slice(1) : [only];
  return tableOf(`Against “${sides[0]}”`, workloads, [
    text("Workload", ({ name }) => cut(name)),
    numeric(sides[0], (workload) => timeOn(0, workload)),
    ...others.flatMap((side) => [
      numeric<Workload>(sides[side], (workload) => timeOn(side, workload)),
      numeric<Workload>("Speed-up", ({ cells }) => formatJudgement(cells[side]?.against)),
      text<Workload>("Verdict", ({ cells }) => verdictOn(cells[side], cells[0])),
    ]),
  ]);
}

/** A table for each side but the baseline, which suits a terminal's width. */
export function workloadTables(comparison: TimingComparison): Table[] {
  if (comparison.workloads.length === 0) return [];
  return comparison.sides.slice(1).map((_, index) => workloadTable(comparison, index + 1));
}

export function nameOfDifference({ part, name }: Difference): string {
  return PARTS[part] + name;
}

export function differenceTable(differences: readonly Difference[], sides: string[]): Table {
  return {
    caption: "What else differs",
    columns: ["", ...sides].map((label) => ({ label })),
    rows: differences.map((difference) => [
      nameOfDifference(difference),
      ...difference.values.map((value) => cut(value ?? "–")),
    ]),
  };
}

export function formatChange(change: number, unit: FunctionChanges["unit"]): string {
  return change === 0 ? "none" : `${change > 0 ? "+" : "−"}${FORMATS[unit](Math.abs(change))}`;
}

/** A function's figures in words. One that a list may have left out is unknown there, and not absent. */
export function wordsOfChange(
  { before, after, change, atLeast }: FunctionChange,
  unit: FunctionChanges["unit"],
): Record<"before" | "after" | "change" | "calls", string> {
  const missing = change === null ? "not listed" : "–";
  const bound = atLeast ? `unknown, beyond ${formatChange(atLeast, unit)}` : "unknown";
  const calls = [before, after].map((cost) =>
    cost?.calls ? formatCount(cost.calls) : change === null ? "?" : "–",
  );
  return {
    before: before ? FORMATS[unit](before.self) : missing,
    after: after ? FORMATS[unit](after.self) : missing,
    change: change === null ? bound : formatChange(change, unit),
    calls: before?.calls || after?.calls ? calls.join(" → ") : "",
  };
}

export function measureOf({ unit }: FunctionChanges): string {
  return unit === "share" ? "share of self time" : "self time";
}

export function functionTable(changes: FunctionChanges, sides: string[]): Table {
  const shown = changes.functions
    .filter(({ change }) => change !== 0)
    .slice(0, FUNCTIONS_SHOWN)
    .map((each) => ({ name: cut(each.name), ...wordsOfChange(each, changes.unit) }));
  return tableOf(`Largest changes in ${measureOf(changes)}`, shown, [
    text("Function", ({ name }) => name),
    numeric(sides[0], ({ before }) => before),
    numeric(sides[1], ({ after }) => after),
    numeric("Change", ({ change }) => change),
    shown.some(({ calls }) => calls) && numeric("Calls", ({ calls }) => calls),
  ]);
}
