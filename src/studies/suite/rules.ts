import { LEAST_EFFECT } from "../../analysis/compare/judge";
import { largest } from "../../analysis/statistics";
import { gainFromFaster } from "../../domains/training/rules";
import whoseMatmul from "../../findings/snippets/whose_matmul.py?raw";
import { fix, snippet } from "../../findings/fix";
import type { Rule } from "../../findings/rule";
import { formatPercent, formatRatio } from "../../report/format";
import type { Shapes } from "./schemas";
import { WORKLOADS } from "./workloads";
import compareMachines from "./snippets/compare_machines.sh?raw";

const matrixShare: Rule<Pick<Shapes, "answer">> = ({ answer }) => {
  const trained = answer.workloads.flatMap(({ id, matrixShare: share }) =>
    share ? [{ id, share }] : [],
  );
  if (trained.length === 0) return [];
  const most = Math.min(0.99, largest(trained.map(({ share }) => share)));
  const shares = trained.map(
    ({ id, share }) => `${formatPercent(share)} of the ${WORKLOADS[id].label}'s step`,
  );
  return [
    {
      rule: "matrix-share",
      severity: "medium",
      title: `A faster matrix library pays for products, but at most ${formatRatio(gainFromFaster(most, Infinity))} for training`,
      evidence: `Matrix products took ${shares.join(" and ")}. The bound is for products that take no time at all. A library twice as fast is predicted to give ${formatRatio(gainFromFaster(most, 2))} at best, and only if the framework calls it. By default TensorFlow does not call NumPy's BLAS, so changing from OpenBLAS to MKL speeds up NumPy's products and SVDs, and leaves its training as it was.`,
      fix: fix(
        "Run this under each build. If only NumPy's time changes, the library never reaches your training:",
        snippet("python", whoseMatmul),
      ),
      view: "answer",
    },
  ];
};

const noisy: Rule<Pick<Shapes, "answer">> = ({ answer }) => {
  const [worst] = answer.workloads
    .map(({ id, spread = 0 }) => ({ id, spread }))
    .toSorted((a, b) => b.spread - a.spread);
  if (!worst || worst.spread <= LEAST_EFFECT) return [];
  return [
    {
      rule: "noisy-timings",
      severity: "info",
      title: "The timings vary too much to show a small difference",
      evidence: `Half the samples of “${WORKLOADS[worst.id].label}” lie ${formatPercent(worst.spread)} or more from their median. Other programs share the cores, or the processor changes its speed.`,
      fix: "Run it again on an idle machine, on mains power, or with more seconds and samples. On a cluster, ask for a node of your own with --exclusive.",
      view: "variants",
    },
  ];
};

const howToCompare: Rule = () => [
  {
    rule: "compare-runs",
    severity: "info",
    title: "Set this beside another machine, browser or set of kernels",
    evidence:
      "Two or more Reports give a table of workloads by sides, with ratios, intervals and a verdict. The suite calls no BLAS, so it cannot tell OpenBLAS from MKL: for that, time your own script under each build with whyslow scale.",
    fix: fix(
      "Save this Report, run the suite in the other place, and drop both Reports on the page. From a terminal:",
      snippet("sh", compareMachines),
    ),
  },
];

export const RULES = [matrixShare, noisy, howToCompare];
