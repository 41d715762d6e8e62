/** What every rule for HDF5 files starts from, and the wording that they share. */
import type { Estimate } from "../../../analysis/statistics";
import { formatSpeedUp, gainOver } from "../../../analysis/variants";
import { pythonString, shellWord } from "../../../document/quoting";
import { fix, snippet } from "../../../findings/fix";
import {
  formatBytes,
  formatCount,
  formatSeconds,
  plural,
  roundToDigits,
  sentences,
} from "../../../report/format";
import type { Finding, Measurements } from "../../../report/schema";
import type { Answer, DatasetFacts, Input, Trial, Workload } from "../answer";
import { worstOf, type Cause } from "../layout/causes";
import { shortPath } from "../tables";
import { withHelpers } from "./code";

export interface TriedFix {
  /** The id of the fixed copy's variant. */
  variant: string;
  gain: Estimate;
  storedShare?: number;
  sentence: string;
  /** What the other side was. */
  control?: string;
}

export const REPACK_LOSES =
  "loses comments, the order in which members and attributes were made, and any references inside records";

export type Needs = { input: Input; answer: Answer };

export class Context {
  readonly answer: Answer;
  private readonly source: string;
  private rewrites = 0;

  constructor(private readonly report: Measurements & Needs) {
    this.answer = report.answer;
    const { file = "data.h5", gzipped } = report.input;
    const unpacked = gzipped ? file.replace(/\.b?gz$/i, "") : file;
    // A leading dash would be read as an option.
    this.source = unpacked.replace(/^-/, "./-");
  }

  /** What the last rewrite writes. Each has a file of its own, so that any of them can be run. */
  get target(): string {
    const mark = this.rewrites > 1 ? `.fixed-${this.rewrites}` : ".fixed";
    return this.source.replace(/(\.\w+)?$/, (extension) => mark + extension);
  }

  /** A snippet with the user's files filled in, where it has settings for them. */
  code(language: "python" | "sh", source: string, values: Record<string, string> = {}): string {
    const quoted = language === "python" ? pythonString : shellWord;
    const has = (name: string): boolean => new RegExp(`^${name} ?=`, "m").test(source);
    if (has("target")) this.rewrites++;
    const files = Object.entries({ source: this.source, target: this.target, paged: this.target })
      .filter(([name]) => has(name))
      .map(([name, file]) => [name, quoted(file)]);
    const whole = language === "python" ? withHelpers(source) : source;
    return snippet(language, whole, { ...Object.fromEntries(files), ...values });
  }

  /** A fix that adds a group beside `path`, and changes nothing. */
  adding(source: string, path: string, suffix: string): string {
    const added = path === "/" ? `/${suffix}` : `${path}_${suffix}`;
    return fix(
      `This writes a copy of the whole file with one more group, ${shortPath(added)}. The originals stay, so your code gains only once it reads that group:`,
      this.python(source, path, { added: pythonString(added) }),
    );
  }

  python(source: string, path: string, values: Record<string, string> = {}): string {
    return this.code("python", source, { path: pythonString(path), ...values });
  }

  workload(path: string, ...kinds: Workload["kind"][]): Workload | undefined {
    return kinds
      .map((kind) => this.answer.workloads.find((each) => each.path === path && each.kind === kind))
      .find(Boolean);
  }

  /** What a fix gained when it was tried. A copy that gave other values gains nothing. */
  tried(path: string, fix: Trial["fix"]): TriedFix | null {
    const trial = this.answer.trials.find((each) => each.path === path && each.fix === fix);
    const [before, after] = [trial?.before, trial?.after].map((id) =>
      this.report.variants.find((variant) => variant.id === id),
    );
    const gain = gainOver(before, after);
    if (!trial || !gain || !after?.agrees) return null;
    const sentence = `Tried on a slice in memory, “${after.label}” in place of “${before?.label}” gave a speed-up of ${formatSpeedUp(gain)}.`;
    return {
      variant: after.id,
      gain,
      storedShare: trial.storedShare,
      sentence,
      control: before?.description,
    };
  }
}

export type Hdf5Rule = (context: Context) => Finding | (Finding | null)[] | null;

/** A rule about the one dataset in which a cause matters most. */
export function datasetRule(
  cause: Cause,
  judge: (context: Context, dataset: DatasetFacts) => Finding | null,
): Hdf5Rule {
  return (context) => {
    const dataset = worstOf(context.answer.datasets, cause);
    const finding = dataset && judge(context, dataset);
    if (!finding) return null;
    const more = (context.answer.alike[cause] ?? 0) - 1;
    const others = more > 0 && `By their headers, ${plural(more, "more dataset")} may be like it.`;
    return { ...finding, evidence: sentences(finding.evidence, others), path: dataset.path };
  };
}

/** A path as a sentence names it. */
export function named(path: string): string {
  return path === "/" ? "the root group" : shortPath(path);
}

/** The cost of one call of a workload. */
export function measuredCost(workload: Workload | undefined, what: string): string | undefined {
  if (!workload) return undefined;
  const { calls, reads, bytesRead, bytesWanted, seconds, partial, pattern } = workload;
  const each = (total: number): number => Math.round(total / calls);
  const wanted = bytesWanted > 0 ? ` for ${formatBytes(each(bytesWanted))} wanted` : "";
  const count = reads < calls ? "at most 1 read" : plural(each(reads), "read");
  return `Measured: ${partial && pattern ? "the first part of " : ""}${what} took ${formatSeconds(seconds / calls)} and ${count}, of ${formatBytes(each(bytesRead))} in all${wanted}.`;
}

export function about(count: number, estimated: boolean): string {
  return estimated ? `about ${formatCount(roundToDigits(count, 2))}` : formatCount(count);
}
