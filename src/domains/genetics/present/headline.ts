/** The gene flow of an answer in one short sentence. D is Patterson's throughout. */
import { formatCount, plural } from "../../../report/format";
import type { Answer, Trio } from "../answer";
import { byEvidence, sharingPair } from "../trios/select";
import {
  hasDoubtfulTree,
  isSignificant,
  isTallyPartial,
  SIGNIFICANT_Z,
  tallyOf,
} from "./interpretation";

function excessIn(trio: Trio): string {
  return sharingPair(trio).join(" shares an excess of alleles with ");
}

function ofOneTrio(trio: Trio): string {
  const { P1, P2, P3, Z_patterson: Z } = trio;
  if (Z === null) return "Too few sites are informative to test for gene flow";
  if (Math.abs(Z) < SIGNIFICANT_Z)
    return `No clear sign of gene flow between ${P3} and ${P1} or ${P2}`;
  return excessIn(trio) + (hasDoubtfulTree(trio) ? ", but they may simply be sisters" : "");
}

/** Undefined for an answer that only counts. */
export function geneFlowHeadline(answer: Answer): string | undefined {
  const { trios, trios_tested: tested = trios.length } = answer;
  if (trios.length === 0) return undefined;
  if (tested <= 1) return ofOneTrio(trios[0]);
  if (trios.every(({ Z_patterson: Z }) => Z === null)) return ofOneTrio(trios[0]);
  const found = trios.filter(isSignificant);
  if (found.length === 0) return `No clear sign of gene flow in ${plural(tested, "trio")}`;
  const [best] = byEvidence(found);
  const tally = tallyOf(answer);
  const count = `${isTallyPartial(answer) ? "at least " : ""}${formatCount(tally.trios)} of ${plural(tested, "trio")}`;
  return tally.pairs === 1
    ? `${excessIn(best)}, in ${count}`
    : `Excess sharing in ${count}, most clearly of ${sharingPair(best).join(" with ")}`;
}
