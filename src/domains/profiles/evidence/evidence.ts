import { roundTime } from "../../../analysis/call-tree";
import type { Evidence } from "../answer";
import type { Profile } from "../profile";
import { Functions } from "./functions";
import {
  findCollector,
  findCompiling,
  findImports,
  findLoading,
  findLookups,
  findNative,
  findReads,
  findWaiting,
} from "./libraries";
import { languageOf } from "./language";
import { findLibraryCall } from "./library-call";
import { findHostSpans, findHottest, findThreads } from "./own-code";
import { findRepeats } from "./repeats";
import { findTinyCalls } from "./tiny-calls";
import { findTinyOps } from "./tiny-ops";

/** Measures each pattern that the rules know. They judge how much it matters. */
export function evidenceOf(profile: Profile): Evidence {
  const functions = new Functions(profile);
  const language = languageOf(profile);
  return {
    basis: roundTime(functions.basis),
    working: functions.importer && roundTime(functions.working),
    language,
    repeats: findRepeats(functions),
    tinyCalls: language ? undefined : findTinyCalls(functions),
    tinyOps: findTinyOps(functions),
    lookups: findLookups(functions),
    reads: findReads(functions),
    compiling: findCompiling(functions),
    loading: findLoading(functions),
    threads: findThreads(functions),
    native: findNative(functions),
    collector: findCollector(functions),
    imports: findImports(functions),
    waiting: findWaiting(functions),
    libraryCall: findLibraryCall(functions, !language),
    hottest: findHottest(functions),
    hostSpans: findHostSpans(functions),
  };
}
