import type { Program } from "../program/program";
import type { Rewrites } from "../rewrite";
import { enclosingFunction, moduleOf, nodesOf, type Region } from "../syntax/query";
import type { Node } from "../syntax/tree";
import type { Cause, StoredCause } from "./cause";

export interface Found extends StoredCause {
  /** The code whose time it explains. */
  region: readonly Node[];
  /** Rules that say less about the same code. Their rewrites are still tried. */
  supersedes: readonly string[];
  rewrites(): Rewrites;
}

export type Detector = (program: Program) => Found[];

interface Details<Facts> extends Partial<Pick<Found, "saving" | "supersedes" | "rewrites">> {
  /** What the finding points at, and the line of it if that is not its first. */
  at: Node;
  line?: number;
  region?: Region;
  seconds: number;
  facts: NoInfer<Facts>;
}

export function found<Facts extends object>(cause: Cause<Facts>, details: Details<Facts>): Found {
  const { at, line = at.line, region = at, seconds, saving = seconds, facts } = details;
  return {
    rule: cause.rule,
    file: moduleOf(at).file,
    line,
    within: (at.kind === "FunctionDef" ? at : enclosingFunction(at))?.name,
    seconds,
    saving: Math.min(saving, seconds),
    facts: Object.fromEntries(Object.entries(cause.facts.parse(facts))),
    region: nodesOf(region),
    supersedes: details.supersedes ?? [],
    rewrites: details.rewrites ?? (() => ({ candidates: [] })),
  };
}
