/** What every rule for HDF5 files starts from, and the wording that they share. */
import type { Estimate } from "../../../analysis/statistics";
import { formatSpeedUp, gainOver } from "../../../analysis/variants";
import { pythonString, shellWord } from "../../../document/quoting";
import { snippet } from "../../../findings/fix";
import type { Rule } from "../../../findings/rule";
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

interface TriedFix {
  /** The id of the fixed copy's variant. */
  variant: string;
  gain: Estimate;
  storedShare?: number;
  sentence: string;
}

type Needs = { input: Input; answer: Answer };

export class Context {
  readonly answer: Answer;
  private readonly files: Record<"source" | "target", string>;

  constructor(private readonly report: Measurements & Needs) {
    this.answer = report.answer;
    const { file = "data.h5", gzipped } = report.input;
    const unpacked = gzipped ? file.replace(/\.b?gz$/i, "") : file;
    // A leading dash would be read as an option.
    const source = unpacked.replace(/^-/, "./-");
    this.files = {
      source,
      target: source.replace(/(\.\w+)?$/, (extension) => `.fixed${extension}`),
    };
  }

  /** A snippet with the user's files filled in, where it has settings for them. */
  code(language: "python" | "sh", source: string, values: Record<string, string> = {}): string {
    const quoted = language === "python" ? pythonString : shellWord;
    const files = Object.entries(this.files)
      .filter(([name]) => new RegExp(`^${name} ?=`, "m").test(source))
      .map(([name, file]) => [name, quoted(file)]);
    return snippet(language, source, { ...Object.fromEntries(files), ...values });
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
    const sentence = `Tried on a slice in memory, “${after.label}” gave a speed-up of ${formatSpeedUp(gain)}.`;
    return { variant: after.id, gain, storedShare: trial.storedShare, sentence };
  }
}

type Findings = Finding | (Finding | null)[] | null;

export function hdf5Rule(find: (context: Context) => Findings): Rule<Needs> {
  return (report) => [find(new Context(report))].flat().filter((finding) => finding !== null);
}

/** A rule about the one dataset in which a cause matters most. */
export function datasetRule(
  cause: Cause,
  judge: (context: Context, dataset: DatasetFacts) => Finding | null,
): Rule<Needs> {
  return hdf5Rule((context) => {
    const dataset = worstOf(context.answer.datasets, cause);
    const finding = dataset && judge(context, dataset);
    if (!finding) return null;
    const more = context.answer.alike[cause] - 1;
    const others = more > 0 && `By their headers, ${plural(more, "more dataset")} may be like it.`;
    return { ...finding, evidence: sentences(finding.evidence, others), path: dataset.path };
  });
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
