import { breakEven, describeBreakEven } from "../analysis/break-even";
import { groupBy } from "../analysis/lists";
import { nameOfProgram, UNNAMED_PROGRAM } from "../analysis/scaling";
import { capitalised } from "../report/format";
import type { Rule } from "./rule";
import { coresToRequest } from "./rules/cores-to-request";
import { memoryBound } from "./rules/memory-bound";
import { poorScaling } from "./rules/scaling";

export const gpuBreakEven: Rule = (report) => {
  const found = breakEven(report);
  if (!found || !("size" in found) || !report.sizes) return [];
  return [
    {
      rule: "gpu-break-even",
      severity: "info",
      ...describeBreakEven(found, report.sizes.unit),
      fix: "Stay on the CPU for sizes at which the GPU loses. It pays sooner if the data is made on the device, or stays there for the next step.",
      view: "sizes",
    },
  ];
};

const OF_A_VARIANT = {
  evidence:
    "Its result on this input does not match the other variants', so it is given no speed-up.",
  fix: "Do not rely on this variant. Near a zero denominator, rounding alone can cause this.",
};
const OF_A_PROGRAM = {
  evidence:
    "Its standard output differs from that of the first command on the fewest cores, in more than durations and what varies from run to run. So it is given no speed-up.",
  fix: "whyslow scale printed the first line that differs. Look for other arguments, a race, or random streams that depend on the number of workers. If the difference is harmless, add --any-output.",
};

const wrongAnswer: Rule = ({ variants }) => {
  const wrong = variants.filter(({ agrees }) => agrees === false);
  // The parts that a program timed itself come before its whole run, and share its fault.
  const byProgram = groupBy(wrong, ({ backend, id, label }) =>
    backend === "external" ? label : id,
  );
  return byProgram.map(([, alike]) => {
    const { id, label, backend } = alike[alike.length - 1];
    return {
      rule: "wrong-answer",
      severity: "high",
      title: `${capitalised(nameOfProgram(label))} gives a different answer${label === UNNAMED_PROGRAM ? " on more cores" : ""}`,
      ...(backend === "external" ? OF_A_PROGRAM : OF_A_VARIANT),
      variant: id,
      view: backend === "external" ? "answer" : "variants",
    };
  });
};

/** The rules that hold for any study. */
export const GENERAL_RULES: Rule[] = [
  coresToRequest,
  gpuBreakEven,
  memoryBound,
  poorScaling,
  wrongAnswer,
];
