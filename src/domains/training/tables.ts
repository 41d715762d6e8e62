import { sum } from "../../analysis/statistics";
import type { Section, Table } from "../../document/model";
import { formatCount, formatPercent, formatSeconds, plural } from "../../report/format";
import type { Answer } from "./answer";
import { PHASE_IDS, PHASES, type Phase } from "./step/phases";

const STEP_PHASES: Phase[] = ["input", "forward", "backward", "optimiser", "exchange"];

export function formatAccuracy(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function capitalised(phase: Phase): string {
  return PHASES[phase][0].toUpperCase() + PHASES[phase].slice(1);
}

function timeTable({ phases, seconds }: Answer): Table {
  const parts = PHASE_IDS.map((phase): [string, number] => [capitalised(phase), phases[phase]]);
  parts.push(["Messages and drawing", Math.max(0, seconds - sum(Object.values(phases)))]);
  return {
    caption: "Where the training's time went",
    columns: [{ label: "Part" }, ...["Time", "Share"].map((label) => ({ label, numeric: true }))],
    rows: parts.map(([name, part]) => [name, formatSeconds(part), formatPercent(part / seconds)]),
  };
}

function stepTable({ compared }: Answer): Table {
  const labels = [...STEP_PHASES.map(capitalised), "Last loss"];
  return {
    caption: "One step in each way, from the same weights",
    columns: [{ label: "Variant" }, ...labels.map((label) => ({ label, numeric: true }))],
    rows: compared.map(({ label, phases, loss }) => [
      label,
      ...STEP_PHASES.map((phase) => (phases[phase] > 0 ? formatSeconds(phases[phase]) : "–")),
      loss?.toFixed(5) ?? "undefined",
    ]),
  };
}

function examplesPerSecond({ examples, phases }: Answer): number {
  return examples === 0 ? 0 : examples / sum(STEP_PHASES.map((phase) => phases[phase]));
}

/** `outcome` says what the model learnt; `example` names what it is trained on. */
export function trainingSection(answer: Answer, outcome: string, example: string): Section {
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
