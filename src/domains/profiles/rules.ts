import { BLOCK_AND_JOB_RULES } from "./rules/blocks-and-jobs";
import { CALL_RULES } from "./rules/calls";
import { GPU_RULES } from "./rules/gpu";
import { LIBRARY_RULES } from "./rules/libraries";
import { OWN_TIME_RULES } from "./rules/own-time";
import { REMARKS } from "./rules/remarks";

/** For any Report whose answer is a profile's. Within one severity, findings keep this order. */
export const RULES = [
  ...LIBRARY_RULES,
  ...CALL_RULES,
  ...GPU_RULES,
  ...BLOCK_AND_JOB_RULES,
  ...OWN_TIME_RULES,
  ...REMARKS,
];
