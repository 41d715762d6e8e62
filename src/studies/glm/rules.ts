import { shareOfRoot } from "../../analysis/call-tree";
import { formatSpeedUp, gainOver } from "../../analysis/variants";
import { DOUBLE_FRAME } from "../../domains/regression/variants";
import { fix, snippet } from "../../findings/fix";
import { gpuVariantsRule } from "../../findings/gpu-variants";
import type { Rule } from "../../findings/rule";
import scaleCoefficients from "../../findings/snippets/scale_coefficients.stan?raw";
import { formatPercent, formatRatio } from "../../report/format";
import type { Shapes } from "./schemas";
import checkPlacement from "./snippets/check_placement.sh?raw";
import transformedData from "./snippets/transformed_data.stan?raw";

/** With fewer, a gradient takes microseconds however it is done. */
const LEAST_ROWS = 1000;

const COMPUTE_ONCE = fix(
  "Stan keeps on the device only variables of `data` and `transformed data` that are passed whole and by name to a distribution with OpenCL support. Move an expression of data alone to `transformed data`:",
  snippet("stan", transformedData),
);

const CHECK_PLACEMENT = fix(
  "Then check your own model. `X2_opencl__ = to_matrix_cl(X2)` is a copy made once. `to_matrix_cl(…)` inside an `_lpdf` call is a copy for every gradient, which is how Stan 2.39 treats `X * 2`. A call with neither runs on the host:",
  snippet("sh", checkPlacement),
);

const gpuRule = gpuVariantsRule({
  "host-fallback": {
    variant: "gpu-resident",
    view: "placement",
    fix: fix(COMPUTE_ONCE, CHECK_PLACEMENT),
  },
  "transfer-bound": {
    variant: "gpu-coefficients",
    view: "placement",
    fix: fix(
      "Stan computes an expression such as `X * s` on the host, and copies the result for every gradient. If it depends on parameters but is linear, move it onto the coefficients, so that only K numbers cross:",
      snippet("stan", scaleCoefficients),
      "Stan 2.39 generates no device code for any other transform of X. That needs a fused kernel like the one measured here, in external C++ or in JAX or PyTorch. Otherwise compare with a build without OpenCL.",
    ),
  },
});

const repeatedTransform: Rule<Pick<Shapes, "input">> = (report) => {
  const [written, tuned] = ["as-written", "tuned"].map((id) =>
    report.variants.find((each) => each.id === id && each.agrees),
  );
  const share = written && shareOfRoot(report, written.label, DOUBLE_FRAME);
  const gain = gainOver(written, tuned);
  if (!share || !gain || share < 0.1 || report.input.rows < LEAST_ROWS) return [];
  return [
    {
      rule: "repeated-work",
      severity: "medium",
      title: "X * 2 is computed again for every gradient",
      evidence: `It never changes, yet takes ${formatPercent(share)} of the time as written, so dropping it can gain about ${formatRatio(1 / Math.max(0.01, 1 - share))}. With no temporary arrays at all, one core measured ${formatSpeedUp(gain)}.`,
      fix: fix(
        "In NumPy, compute it once, before the loop. In Stan that gains little on the CPU, but it decides whether the matrix stays on a GPU.",
        COMPUTE_ONCE,
        !report.machine.gpu && CHECK_PLACEMENT,
      ),
      variant: "as-written",
      view: "flame",
      frame: DOUBLE_FRAME,
    },
  ];
};

export const RULES = [gpuRule, repeatedTransform];
