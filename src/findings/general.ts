import type { Rule } from "./rule";
import { coresToRequest } from "./rules/cores-to-request";
import { gpuBreakEven } from "./rules/gpu-break-even";
import { memoryBound } from "./rules/memory-bound";
import { poorScaling } from "./rules/scaling";
import { wrongAnswer } from "./rules/wrong-answer";

/** The rules that hold for any study. */
export const GENERAL_RULES: Rule[] = [
  coresToRequest,
  gpuBreakEven,
  memoryBound,
  poorScaling,
  wrongAnswer,
];
