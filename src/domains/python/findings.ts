/** The findings of a recorded program: its causes in words, the greatest gain first. */
import { placeOf } from "../../analysis/library";
import type { Rule } from "../../findings/rule";
import { formatPercent, formatRatio, formatSeconds, sentences } from "../../report/format";
import type { Finding } from "../../report/schema";
import type { Answer } from "./answer";
import type { StoredCause, Wording } from "./causes/cause";
import { CAUSES } from "./causes/rules";

/** A smaller saving is lost in start-up and noise. */
const LEAST_SECONDS = 0.1;
/** Up to this much of the time without a stack is the recorder's start and end, which a plain run lacks. */
const RECORDER_SECONDS = 0.1;

/** By the share of what is left after the imports, which a longer run would not repeat. */
function severityOf({ saving }: StoredCause, { wall, importing }: Answer): Finding["severity"] {
  if (saving < LEAST_SECONDS) return "info";
  const share = saving / Math.max(wall - importing, wall / 4);
  return share >= 0.5 ? "high" : share >= 0.2 ? "medium" : "info";
}

/** No fix saves more than the time involved, which was measured. The saving is a prediction. */
function gainOf(cause: StoredCause, { isBoundByCores }: Wording, { wall, total }: Answer): string {
  const plain = Math.max(wall - RECORDER_SECONDS, Math.min(wall, total ?? wall));
  const { rule, seconds, saving } = cause;
  const most = isBoundByCores ? saving : seconds;
  const cost = `That is ${formatSeconds(seconds)}, ${formatPercent(Math.min(1, seconds / wall))} of the run`;
  const how = rule === "hot-line" ? "an edit" : "the fix";
  return sentences(
    most > 0.99 * plain
      ? `${cost}.`
      : `${cost}, so ${how} can make the run at most about ${formatRatio(plain / (plain - most))} faster.`,
    saving < 0.8 * most && `It is predicted to save ${formatSeconds(saving)}.`,
  );
}

function findingOf(cause: StoredCause, answer: Answer): Finding[] {
  const { rule, file, line, within } = cause;
  const wording = CAUSES.find((each) => each.rule === rule)?.word(cause);
  if (!wording) return [];
  return [
    {
      rule,
      severity: wording.isRemark ? "info" : severityOf(cause, answer),
      title: `${placeOf({ name: "", file, line })} ${wording.title}`,
      evidence: sentences(wording.evidence, gainOf(cause, wording, answer)),
      fix: wording.fix,
      file,
      line,
      view: "source",
      frame: within,
    },
  ];
}

const isLast = ({ rule }: StoredCause): number => Number(rule === "single-threaded");

export const causeFindings: Rule<{ answer: Answer }> = ({ answer }) =>
  answer.causes
    .toSorted((a, b) => isLast(a) - isLast(b) || b.saving - a.saving)
    .flatMap((cause) => findingOf(cause, answer));
