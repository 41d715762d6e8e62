/** What a column of a table of times can hold. */
import { z } from "../../report/zod";

export const roleSchema = z.enum([
  "cores",
  "nodes",
  "per-node",
  "ranks",
  "threads",
  "gpus",
  "size",
  "wall-time",
  "cpu-time",
  "rate",
  "statistic",
  "memory",
  "status",
  "name",
  "ignored",
]);

export type Role = z.infer<typeof roleSchema>;

export const ROLES = roleSchema.options;

export const ROLE_TITLES: Record<Role, string> = {
  cores: "cores",
  nodes: "nodes",
  "per-node": "count per node",
  ranks: "ranks",
  threads: "threads",
  gpus: "GPUs",
  size: "size",
  "wall-time": "wall time",
  "cpu-time": "CPU time",
  rate: "rate",
  statistic: "statistic",
  memory: "peak memory",
  status: "status",
  name: "name",
  ignored: "ignored",
};

/** Whether it counts what a run was given. */
export function isCountRole(role: string | undefined): boolean {
  return ["cores", "nodes", "per-node", "ranks", "threads", "gpus"].includes(role ?? "");
}

/** The top of a table, with the role of each column, for the page to show and change. */
export interface TablePreview {
  /** `could` lists the readings of a column that is in doubt. */
  columns: { heading: string; role: Role; could?: Role[] }[];
  rows: string[][];
  rowCount: number;
}

export function nameOfColumn(heading: string, index: number): string {
  return heading || `Column ${index + 1}`;
}
