import { roundTime } from "../../../report/call-tree";
import type { Evidence } from "../answer";
import type { Profile } from "../profile";
import { Functions } from "./functions";
import {
  findCollector,
  findCompiling,
  findLoading,
  findLookups,
  findNative,
  findReads,
} from "./libraries";
import { findHostSpans, findHottest, findThreads } from "./own-code";
import { findRepeats } from "./repeats";
import { findTinyCalls, findTinyOps } from "./small-work";

/** Measures each pattern that the rules know. They judge how much it matters. */
export function evidenceOf(profile: Profile): Evidence {
  const functions = new Functions(profile);
  return {
    basis: roundTime(functions.basis),
    repeats: findRepeats(functions),
    tinyCalls: findTinyCalls(functions),
    tinyOps: findTinyOps(functions),
    lookups: findLookups(functions),
    reads: findReads(functions),
    compiling: findCompiling(functions),
    loading: findLoading(functions),
    threads: findThreads(functions),
    native: findNative(functions),
    collector: findCollector(functions),
    hottest: findHottest(functions),
    hostSpans: findHostSpans(functions),
  };
}
