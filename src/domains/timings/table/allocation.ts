/** What each row's run was given, from the columns that count. */
import type { Layout, Program } from "../answer";
import { countIn, distinct, type Column } from "./column";
import { wordsOf } from "./headings";

interface Allocation {
  /** What the times are set against. Null where the row names none. */
  count: number | null;
  layout?: Layout;
}

type Counted = Column & { role?: string };

function kindPerNode(heading: string): "gpus" | "ranks" | "cores" {
  const words = wordsOf(heading);
  return /gpu/.test(words) ? "gpus" : /rank|task|mpi|proc|ppn/.test(words) ? "ranks" : "cores";
}

function totalsAt(columns: readonly Counted[], row: number): Layout & { cores?: number } {
  const valueOf = (is: (column: Counted) => boolean): number | undefined =>
    countIn(columns.find(is)?.cells[row].text ?? "") || undefined;
  const given = (role: string): number | undefined => valueOf((each) => each.role === role);
  const [nodes, threads] = [given("nodes"), given("threads")];
  const total = (kind: string): number | undefined => {
    const each = valueOf(
      ({ role, heading }) => role === "per-node" && kindPerNode(heading) === kind,
    );
    return given(kind) ?? (each && each * (nodes ?? 1));
  };
  const ranks = total("ranks");
  // Threads live in one process, so with no ranks each node has that many.
  const busy = threads ? (ranks ?? nodes ?? 1) * threads : ranks;
  const cores = given("cores") ?? busy ?? total("cores");
  return { cores, nodes, ranks, threads, gpus: total("gpus") };
}

/** The times are set against GPUs if those vary, else against cores, else against nodes. */
export function allocationsOf(columns: readonly Counted[]): {
  unit: Program["unit"];
  rows: Allocation[];
} {
  const totals = columns[0].cells.map((_, row) => totalsAt(columns, row));
  const kinds = (["gpus", "cores", "nodes"] as const).map((kind) => ({
    kind,
    counts: distinct(totals.flatMap((each) => each[kind] ?? [])),
  }));
  const [, ofCores] = kinds;
  const varying = kinds.slice(0, 2).find(({ counts }) => counts > 1);
  const kind = (varying ?? [ofCores, ...kinds].find(({ counts }) => counts > 0))?.kind ?? "cores";
  const isSpread = totals.some(({ nodes = 1, ranks, gpus }) => nodes > 1 || ranks || gpus);
  return {
    unit: ({ gpus: "GPU", nodes: "node", cores: undefined } as const)[kind],
    rows: totals.map((each) => {
      const { cores: _, ...layout } = each;
      return { count: each[kind] ?? null, layout: isSpread ? layout : undefined };
    }),
  };
}
