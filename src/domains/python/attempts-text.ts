/** What `whyslow fix` tried, in words and tables. */
import { median } from "../../analysis/statistics";
import { formatSpeedUp } from "../../analysis/variants";
import type { Figure, Wording } from "../../analysis/verdict";
import { code, heading, notes, paragraph, table, title, type Block } from "../../document/blocks";
import type { Table } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import { formatBytes, formatRatio, formatSeconds, plural, sentences } from "../../report/format";
import type { Finding, Variant } from "../../report/schema";
import { ORIGINAL, type Attempt, type FixAnswer, type Gain } from "./attempts";

/** As in "3.1× (2.9–3.3×)". */
export function formatGain({ speedup, interval, predicted }: Gain): string {
  if (speedup === null) return "–";
  const [low, high] = interval ?? [speedup, speedup];
  return formatSpeedUp({ value: speedup, low, high }) + (predicted ? ", predicted" : "");
}

function placeOf({ file, line }: Pick<Attempt, "file" | "line">): string {
  return [file, line].filter(Boolean).join(":");
}

/** Empty for the user's own edit, whose place is only that of the slowest line. */
export function placeOfRewrite(attempt: Attempt): string {
  return attempt.rule === "edit" ? "" : placeOf(attempt);
}

/** What was compared, and how closely it agreed. Empty unless it did. */
export function agreementOf({ agrees, compared, varying, largestDifference }: Attempt): string {
  if (!agrees || !compared) return "";
  return sentences(
    `The same as the original's: ${compared.join("; ")}.`,
    largestDifference &&
      `Floating-point values differ by at most ${largestDifference.toExponential(1)}, relatively.`,
    varying &&
      `Not compared, since the original's own runs differ there: ${plural(varying, "value or file", "values or files")}.`,
  );
}

/** Those at the finding's line. If its file has no other of its kind, also those that a kept fix had moved. */
export function attemptsFor(
  { fixes = [], causes }: FixAnswer & { causes: readonly Pick<Finding, "rule" | "file">[] },
  { rule, file, line }: Finding,
): Attempt[] {
  const isAlike = (other: Pick<Finding, "rule" | "file">): boolean =>
    other.rule === rule && other.file === file;
  const isOnly = causes.filter(isAlike).length === 1;
  const firstKept = fixes.findIndex((attempt) => attempt.kept && attempt.file === file);
  return fixes.filter((attempt, at) => {
    const mayHaveMoved = firstKept >= 0 && at > firstKept;
    return isAlike(attempt) && (attempt.line === line || (mayHaveMoved && isOnly));
  });
}

function attemptsTable(fixes: readonly Attempt[]): Table {
  return tableOf("Fixes tried", fixes, [
    text("Fix", (each) => each.title),
    text("At", placeOf),
    text("Answer", ({ agrees }) => (agrees === null ? "unknown" : agrees ? "same" : "differs")),
    numeric("Speed-up", formatGain),
    numeric("Peak memory", ({ peakBytes }) => (peakBytes ? formatBytes(peakBytes) : "–")),
    text("Kept", ({ kept }) => (kept ? "yes" : "no")),
  ]);
}

function differenceOf({ difference }: Attempt): Block[] {
  if (!difference) return [];
  const { where, expected, actual } = difference;
  const sides = `original: ${expected ?? "(nothing)"}\nedited:   ${actual ?? "(nothing)"}`;
  return [paragraph(`The first difference is in ${where}:`), code(sides, "text")];
}

function blocksOfAttempt(attempt: Attempt): Block[] {
  const { kept, reason, failure = "", remaining, diff = "" } = attempt;
  const blocks = [
    paragraph(sentences(reason, agreementOf(attempt))),
    ...differenceOf(attempt),
    code(failure, "text"),
    code(kept ? "" : diff.trimEnd(), "diff"),
    paragraph(remaining ? `With this edit, ${remaining.title}. ${remaining.evidence}` : ""),
  ];
  return [heading(`${kept ? "Kept" : "Rejected"}: ${attempt.title}`), { kind: "indented", blocks }];
}

export function verdictOnFixes({ fixes = [], patched }: FixAnswer): Wording {
  const kept = fixes.filter((attempt) => attempt.kept);
  const support = (
    kept.length > 0
      ? kept.map((each) => `${each.title}${placeOfRewrite(each) && ` (${placeOf(each)})`}.`)
      : fixes.slice(0, 1).map(({ title, reason }) => `${title}. ${reason}`)
  ).join(" ");
  if (!patched?.speedup) return { headline: `No fix was kept, of ${fixes.length} tried`, support };
  const ratio = formatRatio(patched.speedup);
  const headline = patched.predicted
    ? `The patch is predicted to make it ${ratio} as fast`
    : `The patch makes it ${ratio} as fast, with the same answer`;
  return { headline, support };
}

/** The times are medians of runs without the recorder. A prediction has none. */
export function figuresOfPatch({ patched }: FixAnswer, variants: readonly Variant[]): Figure[] {
  if (!patched?.speedup) return [];
  const { speedup, interval, predicted } = patched;
  const times = variants.map(({ id, seconds }) => ({
    value: formatSeconds(median(seconds)),
    label: id === ORIGINAL ? "as written" : "with the patch",
  }));
  const label = predicted
    ? "predicted speed-up"
    : ["speed-up", interval?.map(formatRatio).join(" to ")].filter(Boolean).join(", ");
  return [
    ...times,
    { value: formatRatio(speedup), label },
    { value: "Same", label: predicted ? "results, as far as compared" : "answer on this input" },
  ];
}

/** Nothing for an answer of `whyslow record`. */
export function fixBlocks({ fixes = [], patch, patched }: FixAnswer): Block[] {
  if (fixes.length === 0) return [];
  const tried = [title("Fixes"), table(attemptsTable(fixes)), ...fixes.flatMap(blocksOfAttempt)];
  if (!patched) return tried;
  const { peakBytes, originalPeakBytes, written } = patched;
  const facts = [
    `Speed-up of the whole program: ${formatGain(patched)}.`,
    peakBytes &&
      originalPeakBytes &&
      `Peak memory: ${formatBytes(originalPeakBytes)} before, ${formatBytes(peakBytes)} after.`,
    written
      ? "It has been written to your files."
      : patch && "Your files are unchanged. Apply it with patch -p1, or run again with --write.",
  ];
  return [
    ...tried,
    title("The patch"),
    code(patch?.trimEnd() ?? "", "diff"),
    notes(facts.flatMap((fact) => fact || [])),
  ];
}
