/** Rules for Stan's blocks and Slurm's jobs. */
import { fix, snippet } from "../../../findings/fix";
import scaleCoefficients from "../../../findings/snippets/scale_coefficients.stan?raw";
import { formatCount, formatPercent, formatSeconds, quote } from "../../../report/format";
import { amdahlBound, profileRule } from "./common";
import { jobRule } from "./jobs";

const stanAutodiff = profileRule(({ blocks = [], evidence }) => {
  const [block] = blocks
    .filter(({ enclosing }) => !enclosing)
    .toSorted((a, b) => b.stackPerGradient - a.stackPerGradient);
  const share = block ? Math.min(1, block.time / (evidence.basis || 1)) : 0;
  if (share < 0.15 || block.stackPerGradient < 870) return null;
  const entries = formatCount(block.stackPerGradient);
  return {
    rule: "stan-autodiff",
    severity: block.stackPerGradient >= 4400 && share >= 0.25 ? "medium" : "info",
    title: `The block ${quote(block.name)} puts ${entries} values on Stan's autodiff stack for every gradient`,
    evidence: `It takes ${formatSeconds(block.time)}, ${formatPercent(share)} of the profiled time. Likely an expression the size of the data depends on a parameter, so every element is tracked, here and in the blocks that use it. To confirm, compare ${entries} with the sizes of your data. Stan is compiled already. Removing this block's time gains ${amdahlBound(share)}, before what those other blocks save. The file does not say whether a GPU was used.`,
    fix: fix(
      "Keep large matrices as data, and move parameters onto the small operand: (X * s) * beta is X * (s * beta).",
      snippet("stan", scaleCoefficients),
    ),
    frame: block.name,
    study: "glm",
    events: block.calls,
  };
});

export const BLOCK_AND_JOB_RULES = [stanAutodiff, jobRule];
