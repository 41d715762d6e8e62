/** Says in words what the statistics show. */
import { formatCount, formatP, formatValue, plural } from "../../../report/format";
import type { Answer, Derived, Trio } from "../answer";
import { bestOfEachPair, sharingPair } from "../trios/select";

/** The usual bar for D, which allows for the many trios that people try. */
export const SIGNIFICANT_Z = 3;
/** For adjusted p-values, where many trios are tested. */
export const SIGNIFICANCE = 0.05;

export const DERIVED_MEANING: Record<Derived, string> = {
  outgroup:
    "the allele that is rarer in the outgroup counts as derived, which is right for real data",
  "as-given": "ALT, or 1, counts as derived, which is right for simulated data",
};

function geneFlowIn({ P1, P2, P3, statistics, Z_patterson: Z, p_patterson: p }: Trio): string {
  const { D_patterson: D, fd } = statistics;
  if (D === null)
    return "No site shows the pattern ABBA or BABA, so Patterson's D is undefined and says nothing about gene flow.";
  if (Z === null || p === null) {
    return `Patterson's D is ${formatValue(D)}, but too few sites are informative to tell whether that differs from zero.`;
  }
  const figures = `Patterson's D = ${formatValue(D)}, Z = ${Z.toFixed(2)}, p ${formatP(p)}`;
  if (Math.abs(Z) < SIGNIFICANT_Z) {
    return `${P1} and ${P2} share about as many alleles with ${P3} (${figures}): no clear sign of gene flow, at the usual bar of |Z| ≥ ${SIGNIFICANT_Z}.`;
  }
  const [closer, further] = D > 0 ? [P2, P1] : [P1, P2];
  const amount =
    D > 0 && fd !== null && fd > 0
      ? ` fd puts the share of the genome at about ${(100 * fd).toPrecision(2)}%, and tends to understate it.`
      : "";
  return `${closer} shares more alleles with ${P3} than ${further} does (${figures}). That fits gene flow between ${closer} and ${P3}, or structure in their ancestors.${amount}`;
}

/** D takes P1 and P2 for sisters, and is large for no other reason if they are not. */
export function hasDoubtfulTree({ BBAA, ABBA, BABA }: Trio): boolean {
  return BBAA < Math.max(ABBA, BABA);
}

function doubtOnTree(trio: Trio): string[] {
  if (!hasDoubtfulTree(trio)) return [];
  const { P1, P2, P3, BBAA, ABBA, BABA } = trio;
  const [closer, pattern, count] = ABBA >= BABA ? [P2, "ABBA", ABBA] : [P1, "BABA", BABA];
  return [
    `${closer} and ${P3} share more than ${P1} and ${P2} do (${pattern} ${formatValue(count)}, BBAA ${formatValue(BBAA)}). If they are the true sisters, this D shows the tree and not gene flow: make them P1 and P2.`,
  ];
}

export function interpretTrio(trio: Trio): string[] {
  return [geneFlowIn(trio), ...doubtOnTree(trio)];
}

export function isSignificant({ p_patterson_adjusted: p }: Trio): boolean {
  return (p ?? 1) < SIGNIFICANCE;
}

export function tallyOf({ trios, tally }: Answer): NonNullable<Answer["tally"]> {
  const found = trios.filter(isSignificant);
  return tally ?? { trios: found.length, pairs: bestOfEachPair(found).length };
}

/** Older links lost trios without counting them first. */
export function isTallyPartial({ trios, trios_tested: tested = 0, tally }: Answer): boolean {
  return !tally && trios.length < tested;
}

export function interpretAllTrios(answer: Answer): string {
  const { trios, trios_tested: tested = trios.length } = answer;
  const found = trios.filter(isSignificant);
  const bar = `at p < ${SIGNIFICANCE}, adjusted for the number of tests by Holm's method`;
  const held =
    trios.length < tested ? ` This link holds ${formatCount(trios.length)} of the trios.` : "";
  if (found.length === 0)
    return `None of the ${plural(tested, "trio")} shows excess sharing ${bar}.${held}`;
  const [best] = bestOfEachPair(found);
  const [closer, donor] = sharingPair(best);
  const further = closer === best.P2 ? best.P1 : best.P2;
  const count = tallyOf(answer).trios;
  return `${isTallyPartial(answer) ? "At least " : ""}${formatCount(count)} of ${plural(tested, "trio")} show${count === 1 ? "s" : ""} excess sharing ${bar}. The strongest: ${closer} shares more alleles with ${donor} than ${further} does (Patterson's D = ${formatValue(best.statistics.D_patterson)}, Z = ${best.Z_patterson?.toFixed(2)}). One episode of gene flow can show in many trios.${held}`;
}
