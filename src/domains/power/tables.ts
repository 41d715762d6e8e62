/** The answer in words and tables. */
import { toTsv } from "../../document/delimited";
import type { Section, Table } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import {
  capitalised,
  formatBytes,
  formatCount,
  formatNames,
  formatPercent,
  formatValue,
  plural,
} from "../../report/format";
import type { Answer, Input, Spread, Summary } from "./answer";
import { LEAST_DEFINED, replicatesNeeded } from "./inference/power";
import {
  ARMS,
  DESCRIPTORS,
  labelOf,
  STATISTICS,
  TAILS,
  type Arm,
  type Statistic,
} from "./quantities";

type Spreads = Record<Arm, Spread>;

const NONE = "–";
const list = new Intl.ListFormat("en-GB");

/** As it was chosen, so 2.5% is not rounded. */
export function formatRate(rate: number): string {
  return `${Number((100 * rate).toPrecision(3))}%`;
}

function formatShare(share: number | null | undefined): string {
  return typeof share === "number" ? `${(100 * share).toFixed(1)}%` : NONE;
}

export function formatPower({ power, tied }: Summary): string {
  if (!power) return tied ? "no cut-off exists" : "not given";
  return `${formatPercent(power.value)} (${formatPercent(power.low).slice(0, -1)}–${formatPercent(power.high)})`;
}

function formatSpread({ mean, sd }: Spread): string {
  return sd === null ? formatValue(mean) : `${formatValue(mean)} ± ${formatValue(sd)}`;
}

export function mostPowerful({ statistics }: Answer): Statistic | undefined {
  const powerOf = (name: Statistic): number => statistics[name].power?.value ?? -1;
  return STATISTICS.filter((name) => powerOf(name) >= 0).toSorted(
    (a, b) => powerOf(b) - powerOf(a),
  )[0];
}

/** The statistics that lack a power although there are replicates enough. */
export function tooOftenUndefined({ statistics, replicates }: Answer): Statistic[] {
  return STATISTICS.filter(
    (name) => statistics[name].null.defined < LEAST_DEFINED * replicates.null,
  );
}

export function powerSentence(answer: Answer): string {
  const { replicates, falsePositiveRate: rate, statistics } = answer;
  const best = mostPowerful(answer);
  if (best) {
    return `At a false-positive rate of ${formatRate(rate)}, the highest power is that of ${labelOf(best)}: ${formatPower(statistics[best])}, from ${formatCount(replicates.null)} null and ${plural(replicates.alternative, "alternative replicate")}.`;
  }
  const absent = ARMS.find((arm) => replicates[arm] === 0);
  if (absent) {
    return `No power is given: there are no ${absent} replicates. Open these together with a file of replicates ${absent === "null" ? "without" : "with"} gene flow.`;
  }
  return replicates.null < replicatesNeeded(rate)
    ? `No power is given: a false-positive rate of ${formatRate(rate)} needs at least ${plural(replicatesNeeded(rate), "null replicate")}, and this run has ${formatCount(replicates.null)}.`
    : "No power is given for any statistic.";
}

export function undefinedLine(answer: Answer): string | null {
  const names = tooOftenUndefined(answer);
  if (names.length === 0) return null;
  const counts = names.map(
    (name, index) =>
      `${labelOf(name)} ${index === 0 ? "is defined " : ""}in ${formatCount(answer.statistics[name].null.defined)}`,
  );
  return `${list.format(counts)} of ${plural(answer.replicates.null, "null replicate")}: too few to set a cut-off, which takes ${formatPercent(LEAST_DEFINED)}, so no power is given for ${names.length === 1 ? "it" : "them"}.`;
}

function tiedLine({ statistics, falsePositiveRate }: Answer): string | null {
  const shares = STATISTICS.flatMap((name) => {
    const { tied } = statistics[name];
    return tied ? [`${labelOf(name)} (${formatPercent(tied)})`] : [];
  });
  if (shares.length === 0) return null;
  return `No cut-off exists at a false-positive rate of ${formatRate(falsePositiveRate)} for ${list.format(shares)}: that share of the null ties at the extreme, and no replicate lies beyond it. A longer sequence gives fewer ties.`;
}

/** For the statistic whose power the rule overstates most. */
export function twoStandardErrorsLine({ statistics, falsePositiveRate }: Answer): string | null {
  const tested = STATISTICS.flatMap((name) => {
    const { power, twoStandardErrors: rule } = statistics[name];
    return power && rule ? [{ name, real: power.value, ...rule }] : [];
  });
  const [worst] = tested.toSorted((a, b) => b.claimed - b.real - (a.claimed - a.real));
  if (!worst) return null;
  return `The two-standard-errors rule would have claimed a power of ${formatPercent(worst.claimed)} for ${labelOf(worst.name)}, at a real false-positive rate of ${formatPercent(worst.falsePositives)}; at ${formatRate(falsePositiveRate)} its power is ${formatPercent(worst.real)}.`;
}

function powerTable({ statistics, falsePositiveRate }: Answer): Table {
  const rows = STATISTICS.map((name) => ({ name, ...statistics[name] }));
  return tableOf(`Power at a false-positive rate of ${formatRate(falsePositiveRate)}`, rows, [
    text("Statistic", ({ name }) => labelOf(name)),
    numeric("Detects if", ({ name, cutoff }) =>
      cutoff === null ? NONE : `${TAILS[name] === "upper" ? ">" : "<"} ${formatValue(cutoff)}`,
    ),
    numeric("Power (95% interval)", formatPower),
    numeric("False positives", (row) => formatShare(row.falsePositives)),
    numeric("2 SE claims", (row) => formatShare(row.twoStandardErrors?.claimed)),
    numeric("2 SE false positives", (row) => formatShare(row.twoStandardErrors?.falsePositives)),
  ]);
}

function spreadTable({ statistics, descriptors, replicates }: Answer): Table {
  const tested = STATISTICS.map((name) => ({ label: labelOf(name), ...statistics[name] }));
  const described = DESCRIPTORS.flatMap((name) => {
    const spreads = descriptors?.[name];
    const label = name.replace("_", " ").replace("_", "–");
    return spreads && ARMS.some((arm) => spreads[arm].defined > 0) ? [{ label, ...spreads }] : [];
  });
  const rows: typeof described = [...tested, ...described];
  return tableOf("Mean ± standard deviation over the replicates", rows, [
    text("Quantity", ({ label }) => label),
    ...ARMS.flatMap((arm) => {
      const all = replicates[arm];
      return [
        numeric<Spreads>(capitalised(arm), (row) => (all ? formatSpread(row[arm]) : NONE)),
        numeric<Spreads>("Undefined", (row) => (all ? formatCount(all - row[arm].defined) : NONE)),
      ];
    }),
  ]);
}

export function answerSection(answer: Answer): Section {
  return {
    lead: [
      powerSentence(answer),
      undefinedLine(answer),
      tiedLine(answer),
      twoStandardErrorsLine(answer),
    ].filter((line) => line !== null),
    tables: [powerTable(answer), spreadTable(answer)],
    notes: [
      "Each cut-off is a quantile of the null, in the tail that gene flow between P2 and P3 pushes towards. An undefined value detects nothing.",
      "The intervals allow for the error of the cut-off as well as that of the count.",
      "The 2 SE rule counts values above twice the standard error of the null's mean. That bar sinks towards 0 as replicates are added, and is in the wrong tail for D3.",
    ],
  };
}

export function answerTsv({ statistics, replicates, falsePositiveRate }: Answer): string {
  const rows = STATISTICS.map((name) => {
    const { cutoff, falsePositives, power, twoStandardErrors: rule, ...spreads } = statistics[name];
    const ofArms = ARMS.flatMap((arm) =>
      Object.entries({ replicates: replicates[arm], ...spreads[arm] }).map(
        ([key, value]) => [`${arm}_${key}`, value] as const,
      ),
    );
    return {
      statistic: name,
      tail: TAILS[name],
      false_positive_rate: falsePositiveRate,
      cutoff,
      false_positives: falsePositives,
      power: power?.value ?? null,
      power_low: power?.low ?? null,
      power_high: power?.high ?? null,
      two_se_claimed: rule?.claimed ?? null,
      two_se_false_positives: rule?.falsePositives ?? null,
      ...Object.fromEntries(ofArms),
    };
  });
  return toTsv([Object.keys(rows[0]), ...rows.map((row) => Object.values(row))]);
}

export function describeInput(input: Input): string {
  const { files, bytes, simulated, haplotypes, length, shard, shards } = input;
  const sizes = new Set(haplotypes).size === 1 ? `4 × ${haplotypes[0]}` : haplotypes.join(" + ");
  return [
    files?.null.length && `null: ${formatNames(files.null, 2)}`,
    files?.alternative.length && `alternative: ${formatNames(files.alternative, 2)}`,
    bytes && `${formatBytes(bytes)} of ms output`,
    simulated && `a pulse of ${simulated.gamma}`,
    simulated && `time unit ${formatCount(simulated.timeUnit)}`,
    `${sizes} haplotypes`,
    length && plural(length, "base"),
    simulated && `seed ${simulated.seed}`,
    shards &&
      (shard ? `only shard ${shard} of ${shards}` : `merged from ${plural(shards, "shard")}`),
  ]
    .filter(Boolean)
    .join(" · ");
}
