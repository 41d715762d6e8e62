import { coresToRequest } from "./cores-to-request";
import type { Rule } from "./rule";
import { poorScaling } from "./scaling";
import { wrongAnswer } from "./wrong-answer";

/** The rules that hold for any study. */
export const GENERAL_RULES: Rule[] = [wrongAnswer, poorScaling, coresToRequest];
