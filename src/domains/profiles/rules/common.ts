/** What the rules for profiles have in common. */
import type { Answer, Pattern, Site } from "../answer";
import type { Rule } from "../../../findings/rule";
import { formatAmount, formatPercent, formatRatio } from "../../../report/format";
import type { Finding } from "../../../report/schema";

/** Under these, start-up and noise can look like anything, unless many events show the pattern. */
const SHORT = { s: 0.25, samples: 100, none: 100 };
const MANY_EVENTS = 2000;

export interface Judged extends Finding {
  /** How many calls or spans show the pattern. */
  events?: number | null;
}

export function profileRule(
  judge: (answer: Answer) => Judged | Judged[] | null,
): Rule<{ answer: Answer }> {
  return (report) => {
    const { answer } = report;
    const isShort = (answer.wall ?? answer.evidence.basis) < SHORT[answer.unit];
    // A printed table has no flame graph, and a short link may have lost the frame.
    const view = report.tree.frame.length > 0 ? "flame" : "answer";
    return [judge(answer) ?? []].flat().map(({ events, ...finding }): Finding => {
      if (!isShort || (events ?? 0) >= MANY_EVENTS) return { view, ...finding };
      const evidence = `${finding.evidence} The profile is too short to be sure: record a longer run.`;
      return { view, ...finding, severity: "info", evidence };
    });
  };
}

export function shareOf({ time }: Pattern, { evidence }: Answer): number {
  return Math.min(1, time / (evidence.basis || 1));
}

/** The share of what is left after the imports, which a longer run would not repeat. */
export function shareOfWork({ time }: Pattern, { evidence }: Answer): number {
  return Math.min(1, time / (evidence.working || evidence.basis || 1));
}

/** What severity goes by: a pattern's share, with some allowance for imports. */
export function weightOf(pattern: Pattern, answer: Answer): number {
  return Math.min(shareOfWork(pattern, answer), 1.5 * shareOf(pattern, answer));
}

export function severityOf(share: number, medium = 0.3): Finding["severity"] {
  return share >= Math.max(0.6, medium) ? "high" : share >= medium ? "medium" : "info";
}

/** As in "12.3 s, 76% of the profiled time". */
export function describeTime(pattern: Pattern, answer: Answer): string {
  const whole = answer.total === null ? "the listed time" : "the profiled time";
  return `${formatAmount(pattern.time, answer.unit)}, ${formatPercent(shareOf(pattern, answer))} of ${whole}`;
}

/** Amdahl's bound, to follow "gains". */
export function ceiling(share: number): string {
  return share > 0.99
    ? "up to nearly all of the profiled time"
    : `at most ${formatPercent(share)} of the profiled time, a speed-up of ${formatRatio(1 / (1 - share))}`;
}

export function located({ name, place }: Site): string {
  return place ? `${name} (${place})` : name;
}

/** A comprehension or a lambda goes by the function that it stands in. */
export function calleeName({ callee, owner }: Pattern): string {
  if (callee.name === "<module>") return "The script's top level";
  return owner && callee.name.startsWith("<") ? owner.name : callee.name;
}

export function ownerName({ owner }: Pattern): string {
  return !owner ? "The program" : owner.name === "<module>" ? "The script's top level" : owner.name;
}

export function ownerAndPlace({ owner }: Pattern): string {
  return owner ? located(owner) : "The program";
}
