import { sum } from "../../analysis/statistics";
import type { Section, Table } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import {
  capitalised,
  formatCount,
  formatPercent,
  formatSeconds,
  plural,
} from "../../report/format";
import { bestOf, type Answer, type BertInput, type CnnInput } from "./answer";
import { describeShape } from "./bert/size";
import { PHASE_IDS, PHASES, type Phase } from "./step/phases";

const STEP_PHASES: Phase[] = ["input", "forward", "backward", "optimiser", "exchange"];

export function formatAccuracy(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

const headingOf = (phase: Phase): string => capitalised(PHASES[phase]);

function timeTable({ phases, seconds }: Answer): Table {
  const parts = PHASE_IDS.map((phase): [string, number] => [headingOf(phase), phases[phase]]);
  parts.push(["Messages and drawing", Math.max(0, seconds - sum(Object.values(phases)))]);
  return tableOf("Where the training's time went", parts, [
    text("Part", ([name]) => name),
    numeric("Time", ([, part]) => formatSeconds(part)),
    numeric("Share", ([, part]) => formatPercent(part / seconds)),
  ]);
}

function stepTable({ compared }: Answer): Table {
  const timeIn =
    (phase: Phase) =>
    ({ phases }: (typeof compared)[number]) =>
      phases[phase] > 0 ? formatSeconds(phases[phase]) : "–";
  return tableOf("One step in each variant, from the same weights", compared, [
    text("Variant", ({ label }) => label),
    ...STEP_PHASES.map((phase) => numeric(headingOf(phase), timeIn(phase))),
    numeric("Last loss", ({ loss }) => loss?.toFixed(5) ?? "undefined"),
  ]);
}

function examplesPerSecond({ examples, phases }: Answer): number {
  return examples === 0 ? 0 : examples / sum(STEP_PHASES.map((phase) => phases[phase]));
}

/** `outcome` says what the model learnt; `example` names what it is trained on. */
function trainingSection(answer: Answer, outcome: string, example: string): Section {
  const { weights, steps, seconds, trainedBy } = answer;
  return {
    lead: [
      outcome,
      `${formatCount(weights)} weights were trained for ${plural(steps, "step")} in ${formatSeconds(seconds)}, at ${formatCount(examplesPerSecond(answer))} ${example}s a second, by the fastest variant: “${trainedBy}”.`,
    ],
    tables: [timeTable(answer), stepTable(answer)],
    notes: [
      "Input is reading, tokenising and making batches. Compile includes one trial of each compiled function. Gradient exchange includes waiting for the slowest worker.",
    ],
  };
}

export function cnnSection(answer: Answer): Section {
  const { heldOut, baseline } = answer;
  const [last, best] = [heldOut[heldOut.length - 1], bestOf(heldOut)];
  const peak =
    best.accuracy > last.accuracy ? `, down from a best of ${formatAccuracy(best.accuracy)}` : "";
  const outcome = `Accuracy on the dev set is ${formatAccuracy(last.accuracy)}${peak}. Always guessing the commonest label gets ${formatAccuracy(baseline.accuracy)}.`;
  return trainingSection(answer, outcome, "sentence");
}

export function bertSection(answer: Answer): Section {
  const { heldOut, baseline } = answer;
  const [first, last] = [heldOut[0], heldOut[heldOut.length - 1]];
  const outcome = `The loss on held-out text went from ${first.loss.toFixed(2)} to ${last.loss.toFixed(2)}, with ${formatAccuracy(last.accuracy)} of the chosen tokens right. Guessing by how common each token is gives ${baseline.loss.toFixed(2)} and ${formatAccuracy(baseline.accuracy)}.`;
  return trainingSection(answer, outcome, "sequence");
}

export function describeSentences(input: CnnInput): string {
  const { files, trainSentences, devSentences, classes, vocabulary } = input;
  return [
    `${files ? `${files.train}: ` : ""}${plural(trainSentences, "training sentence")}`,
    `${files ? `${files.dev}: ` : ""}${plural(devSentences, "dev sentence")}`,
    `${classes} classes`,
    `${formatCount(vocabulary)} words`,
  ].join(" · ");
}

export function describeCorpus(input: BertInput): string {
  return [
    `${formatCount(input.trainTokens + input.heldOutTokens)} tokens in ${plural(input.corpusFiles, "file")}`,
    `${input.cased ? "a cased" : "an uncased"} vocabulary of ${formatCount(input.vocabulary)}`,
    describeShape(input),
  ].join(" · ");
}
