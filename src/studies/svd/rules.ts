import { formatSpeedUp } from "../../analysis/variants";
import { describeRate, formatShape, gainFromTuning } from "../../domains/linalg/describe";
import { fix, snippet } from "../../findings/fix";
import type { Rule } from "../../findings/rule";
import { formatBytes, formatCount, formatRatio } from "../../report/format";
import type { Shapes } from "./schemas";
import leastSquares from "./snippets/least_squares.py?raw";
import thinSvd from "./snippets/thin_svd.py?raw";

/** Its square leaves under four of float64's sixteen digits. */
const ILL_CONDITIONED = 1e6;

const plainLoops: Rule = (report) => {
  const tuning = gainFromTuning(report);
  if (!tuning) return [];
  const { plain, tuned, gain } = tuning;
  const sliced = plain.variant.slice?.size !== tuned.variant.slice?.size;
  return [
    {
      rule: "plain-loops",
      severity: "medium",
      title: "The plain SVD works down columns that are stored by rows",
      evidence: `It handles one number at a time, each from another cache line, and reaches ${describeRate(plain)}. With columns in order, vector kernels and rotations in batches, the same method reaches ${describeRate(tuned)}, a speed-up of ${formatSpeedUp(gain)}${sliced ? ", extrapolated from the plain method's slice" : ""}. Part of any SVD is products of a matrix with one vector, and steps that wait for each other, so a faster BLAS gains less here than on a matrix product.`,
      fix: fix("Call LAPACK, and ask it for no more than you need:", snippet("python", thinSvd)),
      variant: "as-written",
      view: "variants",
    },
  ];
};

const fullMatrices: Rule<Pick<Shapes, "input">> = (report) => {
  const { rows, columns } = report.input;
  const [short, long] = [Math.min(rows, columns), Math.max(rows, columns)];
  if (long < 1000 || long < 4 * short) return [];
  return [
    {
      rule: "full-matrices",
      severity: "info",
      title: `NumPy's default would compute ${formatRatio(long / short)} the vectors that this shape needs`,
      evidence: `Of a ${formatShape(rows, columns)} matrix, np.linalg.svd(a) returns a factor of ${formatShape(long, long)} (${formatBytes(8 * long * long)}). Only ${formatCount(short)} of its vectors belong to a singular value (${formatBytes(8 * long * short)}).`,
      fix: snippet("python", thinSvd),
      view: "answer",
    },
  ];
};

const illConditioned: Rule<Pick<Shapes, "answer">> = (report) => {
  const { condition, rank, outline } = report.answer;
  if (!rank || (condition && condition < ILL_CONDITIONED)) return [];
  const [count] = outline[outline.length - 1];
  const digits = Math.round(Math.log10(condition || 1));
  return [
    {
      rule: "ill-conditioned",
      severity: "info",
      title: `${condition ? "The matrix is ill-conditioned" : `The matrix has rank ${formatCount(rank)} of ${formatCount(count)}`}: do not save time by going through AᵀA`,
      evidence: condition
        ? `Its condition number is ${condition.toExponential(1)}. A fit through the SVD can lose about ${digits} of float64's 16 digits, and one through AᵀA ${digits >= 8 ? "all of them" : `about ${2 * digits}`}.`
        : "Its other singular values are within the tolerance for rounding in its type. AᵀA is then singular, and its eigenvalues hide every singular value below 1e-8 of the largest.",
      fix: snippet("python", leastSquares),
      view: "answer",
    },
  ];
};

export const RULES = [plainLoops, fullMatrices, illConditioned];
