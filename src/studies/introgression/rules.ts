import { shareOfRoot } from "../../analysis/call-tree";
import { exceedsNoise, median } from "../../analysis/statistics";
import { formatSpeedUp, gainOver } from "../../analysis/variants";
import type { QuickerFormat } from "../../domains/genetics/analyse";
import type { VariantId } from "../../domains/genetics/benchmark";
import { SCAN_LABEL } from "../../domains/genetics/present";
import { fix, snippet } from "../../findings/fix";
import type { Rule } from "../../findings/rule";
import fusedNumba from "../../findings/snippets/fused_numba.py?raw";
import { formatCount, formatPercent, formatRatio, formatSeconds } from "../../report/format";
import type { Measurements, Variant } from "../../report/schema";
import type { Input } from "./schemas";
import frequenciesOnce from "./snippets/frequencies_once.py?raw";
import popcountDistances from "./snippets/popcount_distances.py?raw";
import recompress from "./snippets/recompress.sh?raw";
import toNpy from "./snippets/to_npy.py?raw";
import toPacked from "./snippets/to_packed.sh?raw";
import toPlink from "./snippets/to_plink.sh?raw";

/** The as-written script's function, as the flame graph names it. */
const FREQUENCY_FRAME = "allele_frequency";

function find({ variants }: Measurements, id: VariantId): Variant | undefined {
  return variants.find((variant) => variant.id === id && variant.agrees !== false);
}

const repeatedWork: Rule = (report) => {
  const written = find(report, "as-written");
  if (!written) return [];
  const { frequencyPasses: passes, distinctFrequencies: needed } = written.counters;
  if (!(passes > needed)) return [];
  // A short link may have had no room for the frame.
  const share = shareOfRoot(report, written.label, FREQUENCY_FRAME);
  const wasted = (share ?? 1) * (1 - needed / passes);
  const profiled = share
    ? `${FREQUENCY_FRAME} takes ${formatPercent(share)} of the time as written, so dropping the repeats should gain about ${formatRatio(1 / (1 - wasted))}${share < 1 ? `, and at most ${formatRatio(1 / (1 - share))}` : ""}.`
    : `${FREQUENCY_FRAME} repeats ${passes - needed} of its passes.`;
  const gain = gainOver(written, find(report, "frequencies-once"));
  const measured = gain ? ` Without them it measured ${formatSpeedUp(gain)}.` : "";
  return [
    {
      rule: "repeated-work",
      severity: wasted > 0.3 ? "high" : "medium",
      title: `Allele frequencies are computed ${passes} times where ${needed} would do`,
      evidence: `${profiled}${measured} Simulating or reading the data is not counted, so a whole script gains less.`,
      fix: fix(
        "Count each population once, and let the statistics share the result:",
        snippet("python", frequenciesOnce),
      ),
      variant: written.id,
      view: "flame",
      frame: FREQUENCY_FRAME,
    },
  ];
};

const compilingAlone: Rule = (report) => {
  const [written, compiled] = [find(report, "as-written"), find(report, "compiled")];
  const gain = gainOver(written, compiled);
  if (!gain || !compiled) return [];
  const tuned = gainOver(written, find(report, "tuned"));
  const [outcome, reason] =
    exceedsNoise(gain) && gain.value >= 1.5
      ? [
          `gains ${formatRatio(gain.value)}`,
          "It cuts the cost of each step, which matters when arrays are short or loops are interpreted, but it",
        ]
      : [
          !exceedsNoise(gain)
            ? gain.high < 1.25
              ? "changes nothing"
              : "makes no clear difference"
            : gain.value < 1
              ? "makes it slower"
              : `gains only ${formatRatio(gain.value)}`,
          "The loops already ran as machine code, as NumPy's do, and the compiler",
        ];
  const { frequencyPasses, temporaryArrays } = compiled.counters;
  return [
    {
      rule: "compiling-alone",
      severity: "medium",
      title: `Compiling alone ${outcome}${tuned ? `; one fused pass gains ${formatRatio(tuned.value)}` : ""}`,
      evidence: `The same source, compiled, has a speed-up of ${formatSpeedUp(gain)}. ${reason} removes no work: it still makes ${frequencyPasses} passes for frequencies, and ${temporaryArrays} temporary arrays.${tuned ? ` The tuned kernel makes one pass and no arrays, for ${formatSpeedUp(tuned)}.` : ""}`,
      fix: fix(
        "Give Numba one loop over the sites that keeps only running sums:",
        snippet("python", fusedNumba),
      ),
      variant: compiled.id,
      view: "variants",
    },
  ];
};

const unpackedComparisons: Rule = (report) => {
  const written = find(report, "rndmin-as-written");
  const gain = gainOver(written, find(report, "rndmin-tuned"));
  if (!written || !gain || gain.low < 2) return [];
  return [
    {
      rule: "unpacked-comparisons",
      severity: "medium",
      title: `RNDmin compares haplotypes one site at a time; popcount gains ${formatRatio(gain.value)}`,
      evidence: `${formatCount(written.counters.pairs)} pairs of haplotypes take ${formatSeconds(median(written.seconds))} over ${formatCount(written.slice?.size ?? 0)} sites. With 64 sites to a word, packing included, the speed-up is ${formatSpeedUp(gain)}.`,
      fix: fix(
        "Pack each haplotype into bits, and count the bits that differ:",
        snippet("python", popcountDistances),
      ),
      variant: written.id,
      view: "variants",
    },
  ];
};

const unsplittableInput: Rule<{ input: Input }> = (report) => {
  const { splittable, gzipped, readSeconds } = report.input;
  const share = shareOfRoot(report, SCAN_LABEL, "inflate");
  if (splittable !== false || readSeconds === undefined || !gzipped) return [];
  const inflating = share ? `, ${formatPercent(share)} of it inflating` : "";
  return [
    {
      rule: "unsplittable-input",
      severity: readSeconds > 1 ? "medium" : "info",
      title: "Plain gzip can be read by one core only",
      evidence: `Reading the file took ${formatSeconds(readSeconds)}${inflating}. A gzip stream can only be read from its start, so other workers could not help.`,
      fix: fix(
        "Compress it with bgzip. The result is still gzip, in blocks that every core can read at once:",
        snippet("sh", recompress),
      ),
      view: "flame",
      frame: "inflate",
    },
  ];
};

const CONVERSIONS: Record<QuickerFormat, { name: string; advice: string; code: string }> = {
  plink: {
    name: "PLINK",
    advice:
      "If you will read it many times, convert the VCF once. A .bed has no phase, ploidy, contig lengths or invariant sites: RNDmin is lost, a haploid call counts twice, a half call is missing, and dXY needs the sequence length and is per base. A split site stays in if its other record is not a SNP. The other statistics stay the same. Chromosomes 96 to 99 are renamed X, Y, XY and MT.",
    code: snippet("sh", toPlink),
  },
  packed: {
    name: "packed EIGENSTRAT",
    advice:
      "Pack it once with EIGENSOFT's convertf. The answer stays the same, if no two sites share a name.",
    code: snippet("sh", toPacked),
  },
  npy: {
    name: "int8 .npy",
    advice: "Save the matrix once with a byte for each allele. It keeps no names or positions.",
    code: snippet("python", toNpy),
  },
};

const quickerFormat: Rule<{ input: Input }> = (report) => {
  const { quicker } = report.input;
  if (!quicker || !(quicker.predicted > 0) || quicker.measured < 1.5 * quicker.predicted) return [];
  const { measured, predicted } = quicker;
  const { name, advice, code } = CONVERSIONS[quicker.format];
  const small = predicted < 0.05 ? " With so small a file, much of that saving is start-up." : "";
  return [
    {
      rule: "quicker-format",
      severity: "info",
      title: `As ${name}, reading would take about ${formatSeconds(measured - predicted)} less work`,
      evidence: `Reading and counting took the workers ${formatSeconds(measured)} in all. The prediction for ${name} is ${formatSeconds(predicted)}, from timing that reader here on as many samples, without the disk.${small}`,
      fix: fix(advice, code),
      view: "flame",
      frame: SCAN_LABEL,
    },
  ];
};

export const RULES = [
  repeatedWork,
  compilingAlone,
  unpackedComparisons,
  unsplittableInput,
  quickerFormat,
];
