/** Every cause's rule. detectors.ts has the other halves. */
import type { Cause } from "./cause";
import { hotLine } from "./hot-line/rule";

export const CAUSES: Cause[] = [hotLine];
