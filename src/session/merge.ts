import { fileError } from "../report/input-error";
import type { Report } from "../report/schema";
import { mergeSweep } from "../studies/command/merge";
import { findingsOf } from "../studies/diagnose";
import { mergePower } from "../studies/power/merge";
import { checkAlike, type ShardFile } from "../studies/shards";
import { loadStudy } from "../studies/table";

const MERGERS = new Map([
  ["power", mergePower],
  ["command", mergeSweep],
]);

/** Takes at least one file. */
export async function mergeShards(files: readonly ShardFile[], label?: string): Promise<Report> {
  checkAlike(files, ({ study }) => ({ study }));
  const [{ name, report: first }] = files;
  const merge = MERGERS.get(first.study);
  if (!merge) {
    const cause = `a Report of ${first.study} is not a shard. To set Reports side by side, use whyslow compare.`;
    throw fileError(name, null, cause);
  }
  const merged = merge(files);
  const report = { ...merged, label: label ?? merged.label, created: new Date().toISOString() };
  return { ...report, findings: findingsOf(report, await loadStudy(report.study)) };
}
