/** What the rules for profiles have in common. */
import type { Rule } from "../../../findings/rule";
import { formatAmount, formatPercent, formatRatio } from "../../../report/format";
import type { Finding } from "../../../report/schema";
import type { Answer, Evidence, Pattern, Site } from "../answer";

/** Under these, start-up and noise can look like anything, unless many events show the pattern. */
const SHORT = { s: 0.25, samples: 100, none: 100 };
const MANY_EVENTS = 1750;
const TOP_LEVEL = "The script's top level";

interface Judged extends Finding {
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

/** The share of what is left after the imports, which a longer run would not repeat. */
export function shareOfWork({ time }: Pattern, { evidence }: Answer): number {
  return Math.min(1, time / (evidence.working || evidence.basis || 1));
}

/** The figures and phrases that a finding gives of a pattern. */
interface Description {
  share: number;
  percent: string;
  /** What severity goes by: the share, with some allowance for imports. */
  weight: number;
  /** As in "12.3 s, 76% of the profiled time". */
  cost: string;
  mostGain: string;
  ownerName: string;
  ownerAndPlace: string;
}

function describe(pattern: Pattern, answer: Answer): Description {
  const { time, owner } = pattern;
  const share = Math.min(1, time / (answer.evidence.basis || 1));
  const percent = formatPercent(share);
  const whole = answer.total === null ? "the listed time" : "the profiled time";
  return {
    share,
    percent,
    weight: Math.min(shareOfWork(pattern, answer), 1.5 * share),
    cost: answer.quantity
      ? `${formatAmount(time, answer.unit)} ${answer.quantity}, ${percent} of all`
      : `${formatAmount(time, answer.unit)}, ${percent} of ${whole}`,
    mostGain: amdahlBound(share),
    ownerName: owner?.name === "<module>" ? TOP_LEVEL : (owner?.name ?? "The program"),
    ownerAndPlace: owner ? located(owner) : "The program",
  };
}

type PatternName = Exclude<keyof Evidence, "basis" | "working" | "language" | "hostSpans">;

export type Described<Name extends PatternName> = NonNullable<Evidence[Name]> & Description;

/** A rule that applies where the evidence has this pattern. Its finding points at the callee. */
export function patternRule<Name extends PatternName>(
  name: Name,
  judge: (found: Described<Name>, answer: Answer) => Judged | null,
): Rule<{ answer: Answer }> {
  return profileRule((answer) => {
    const pattern = answer.evidence[name];
    if (!pattern) return null;
    const finding = judge({ ...pattern, ...describe(pattern, answer) }, answer);
    return finding && { ...finding, frame: pattern.callee.name };
  });
}

export function severityOf(share: number, medium = 0.3): Finding["severity"] {
  return share >= Math.max(0.6, medium) ? "high" : share >= medium ? "medium" : "info";
}

/** The most that removing a share of the time can gain, to follow the word "gains". */
export function amdahlBound(share: number): string {
  return share > 0.99
    ? "up to nearly all of the profiled time"
    : `at most ${formatPercent(share)} of the profiled time, a speed-up of ${formatRatio(1 / (1 - share))}`;
}

export function located({ name, place }: Site): string {
  return place ? `${name} (${place})` : name;
}

/** A comprehension or a lambda goes by the function that it stands in. */
export function calleeName({ callee, owner }: Pattern): string {
  if (callee.name === "<module>") return TOP_LEVEL;
  return owner && callee.name.startsWith("<") ? owner.name : callee.name;
}
