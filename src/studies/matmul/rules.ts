import { formatIntensity } from "../../analysis/roofline";
import { formatSpeedUp, gainOver } from "../../analysis/variants";
import { describeRate, gainFromTuning, pointOf } from "../../domains/linalg/describe";
import { fix, snippet } from "../../findings/fix";
import { gpuVariantsRule } from "../../findings/gpu-variants";
import type { Rule } from "../../findings/rule";
import useBlas from "./snippets/use_blas.py?raw";
import whichBlas from "./snippets/which_blas.py?raw";

const plainLoops: Rule = (report) => {
  const tuning = gainFromTuning(report);
  const byCompiling = gainOver(tuning?.plain.variant, pointOf(report, "compiled")?.variant);
  if (!tuning || !byCompiling) return [];
  const { plain, tuned, gain } = tuning;
  const compilerFails = byCompiling.value < Math.sqrt(gain.value);
  const sliced = plain.variant.counters.flops < tuned.variant.counters.flops;
  return [
    {
      rule: "plain-loops",
      severity: "medium",
      title: `Plain loops leave most of the core idle${compilerFails ? ", and compiling them does not cure it" : ""}`,
      evidence: `They fetch two numbers for each multiplication, and each addition waits for the one before: ${describeRate(plain)}. Compiling the same loops gives ${formatSpeedUp(byCompiling)}. Several sums at once in vector registers, on data laid out for the cache, reach ${describeRate(tuned)}, a speed-up of ${formatSpeedUp(gain)}${sliced ? ", extrapolated from the loops' slice" : ""}.`,
      fix: fix(
        "Hand the whole product to a BLAS, in place of loops in Python, Numba or C:",
        snippet("python", useBlas),
      ),
      variant: "as-written",
      view: "variants",
    },
  ];
};

const computeBound: Rule = (report) => {
  const tuned = pointOf(report, "tuned");
  if (tuned?.roof?.limit !== "arithmetic" || tuned.roof.share < 0.4) return [];
  const { intensity, precision, roof } = tuned;
  const ridge = roof.ceiling[precision] / roof.ceiling.bandwidth;
  if (intensity < 4 * ridge) return [];
  return [
    {
      rule: "compute-bound",
      severity: "info",
      title: "Arithmetic limits this product, so a tuned build and more cores can pay",
      evidence: `It does ${formatIntensity(intensity)} operations for each byte that must be moved, and memory is the limit only below ${formatIntensity(ridge)}. The tuned kernel reaches ${describeRate(tuned)}. What is left to gain lies in wider vectors and fused multiply-add, which is where BLAS builds differ.`,
      fix: fix(
        "See which library your NumPy loads, and which processor its kernels are for. Then time your own script under each build with whyslow scale.",
        snippet("python", whichBlas),
      ),
      variant: "tuned",
      view: "roofline",
    },
  ];
};

export const RULES: Rule[] = [plainLoops, computeBound, gpuVariantsRule()];
