import type { FullTrace, Results } from "../../report/schema";
import type { Study } from "../../studies/study";

/** All that the panels draw from. */
export interface Source {
  results: Results;
  study: Study;
  /** Only while the file of a large trace is open. */
  fullTrace?: FullTrace;
}

/** The most detail that there is. */
export function traceOf({ results, fullTrace }: Source): FullTrace {
  const { frames, tree, lanes } = results;
  return fullTrace ?? { frames, tree, lanes };
}
