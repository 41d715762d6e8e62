import { formatP, formatValue } from "../../../report/format";
import type { Derived, Trio } from "../answer";

/** The usual bar for D, which allows for the many trios that people try. */
const SIGNIFICANT_Z = 3;

export const DERIVED_MEANING: Record<Derived, string> = {
  outgroup:
    "the allele that is rarer in the outgroup counts as derived, which is right for real data",
  "as-given": "ALT, or 1, counts as derived, which is right for simulated data",
};

function geneFlowIn({ P1, P2, P3, statistics: { D, fd }, Z, p }: Trio): string {
  if (D === null)
    return "No site shows the pattern ABBA or BABA, so D is undefined and says nothing about gene flow.";
  if (Z === null || p === null) {
    return `D is ${formatValue(D)}, but too few sites are informative to tell whether that differs from zero.`;
  }
  const figures = `D = ${formatValue(D)}, Z = ${Z.toFixed(2)}, p ${formatP(p)}`;
  if (Math.abs(Z) < SIGNIFICANT_Z) {
    return `${P1} and ${P2} share about as many derived alleles with ${P3} (${figures}): no clear sign of gene flow, at the usual bar of |Z| ≥ ${SIGNIFICANT_Z}.`;
  }
  const [closer, further] = D > 0 ? [P2, P1] : [P1, P2];
  const amount =
    D > 0 && fd !== null
      ? ` fd puts the share of the genome at about ${(100 * fd).toPrecision(2)}%, and tends to understate it.`
      : "";
  return `${closer} shares more derived alleles with ${P3} than ${further} does (${figures}). That fits gene flow between ${closer} and ${P3}, or structure in their ancestors.${amount}`;
}

/** D takes P1 and P2 for sisters, and is large for no other reason if they are not. */
function doubtOnTree({ P1, P2, P3, BBAA, ABBA, BABA }: Trio): string[] {
  if (BBAA >= Math.max(ABBA, BABA)) return [];
  const [closer, pattern, count] = ABBA >= BABA ? [P2, "ABBA", ABBA] : [P1, "BABA", BABA];
  return [
    `${closer} and ${P3} share more than ${P1} and ${P2} do (${pattern} ${formatValue(count)}, BBAA ${formatValue(BBAA)}). If they are the true sisters, this D shows the tree and not gene flow: make them P1 and P2.`,
  ];
}

/** What a trio's statistics say. */
export function meaningOf(trio: Trio): string[] {
  return [geneFlowIn(trio), ...doubtOnTree(trio)];
}
