/** Cuts an answer down to what a link may hold, and has room for. */
import type { Answer, Trio } from "../../domains/genetics/answer";
import type { Params } from "../../domains/genetics/params";
import { bestOfEachPair, byEvidence } from "../../domains/genetics/present";
import { rounded } from "../../report/format";
import type { Report, StudyParts } from "../../report/schema";

const MOST_TRIOS = 400;
const MOST_EXACT_TRIOS = 60;
const MOST_WINDOWS = 1200;

/** Contigs get numbers for names. */
function withAnonymousWindows({ windows, ...trio }: Trio): Trio {
  if (!windows || windows.length > MOST_WINDOWS) return trio;
  const names = [...new Set(windows.map(({ chrom }) => chrom))];
  const renamed = windows.map((each) => ({ ...each, chrom: `#${names.indexOf(each.chrom) + 1}` }));
  return { ...trio, windows: rounded(renamed, 4) };
}

/** Those that the heat map shows come first, then the strongest of the rest. */
function chosenTrios(trios: Trio[]): Trio[] {
  if (trios.length <= MOST_EXACT_TRIOS) return trios;
  const ranked = [...new Set([...bestOfEachPair(trios), ...byEvidence(trios)])];
  const chosen = new Set(ranked.slice(0, MOST_TRIOS));
  return rounded(
    trios.filter((trio) => chosen.has(trio)),
    5,
  );
}

export function forLink<Parts extends StudyParts & { params: Params; answer: Answer }>(
  report: Report<Parts>,
): Report<Parts> {
  const { answer } = report;
  const params = { ...report.params, dataset: undefined };
  const trios = chosenTrios(answer.trios).map(withAnonymousWindows);
  return { ...report, params, answer: { ...answer, trios } };
}
