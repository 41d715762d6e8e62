import { blockOf } from "../../domains/linalg/matrix";
import { allowedError, rankOf } from "../../domains/linalg/svd/accuracy";
import type { Outcome } from "../../domains/linalg/svd/attempt";
import { JOB, VARIANTS, type VariantId } from "../../domains/linalg/svd/catalogue";
import type { Doubles } from "../../domains/linalg/svd/decomposition";
import { formatShape } from "../../domains/linalg/words";
import { Contest, type Entrant } from "../../engine/benchmark/contest";
import { measureCeilings } from "../../engine/ceilings/measure";
import { roundToDigits } from "../../report/format";
import type { RunStudy } from "../runner";
import type { Answer, Check } from "./answer";
import { sourceOf } from "./source";
import type { Parts } from "./study";
import type { Spec } from "./tasks";

/** Keeps one run of the plain method to about half a second. */
const PLAIN_BUDGET = 320 ** 3;
const OUTLINE_POINTS = 24;

/** What the time of an SVD grows with: the longer side times the square of the shorter. */
function workOf({ rows, columns }: Doubles): number {
  return rows * columns * Math.min(rows, columns);
}

/** The leading block, in the same proportions where it can be, that fits the budget. */
function sliceOf(matrix: Doubles): Doubles {
  const share = Math.min(1, PLAIN_BUDGET / workOf(matrix));
  const [rows, columns] = [matrix.rows, matrix.columns].map((side) => ({
    from: 0,
    count: Math.ceil(side * Math.cbrt(share)),
  }));
  return blockOf(matrix, rows, columns);
}

/** `wholeWork` is null unless some variant runs on a slice. */
async function enter(
  contest: Contest<Spec, Outcome>,
  id: VariantId,
  matrix: Doubles,
  wholeWork: number | null,
): Promise<{ entrant: Entrant; check: Check; s: Float64Array }> {
  const { label } = VARIANTS[id];
  const team = await contest.prepare(label, [{ id, matrix }]);
  const [{ result }] = await team.trial();
  const entrant = {
    id,
    ...VARIANTS[id],
    job: JOB,
    workers: 1,
    agrees: result.agrees,
    counters: result.counters,
    ...(wholeWork && { slice: { unit: "units of work", size: workOf(matrix), of: wholeWork } }),
    routine: team.routine,
  };
  const [reconstruction, orthogonality, allowed] = [
    result.reconstruction,
    result.orthogonality,
    allowedError(matrix),
  ].map((error) => roundToDigits(error, 2));
  return {
    entrant,
    check: { variant: id, label, reconstruction, orthogonality, allowed },
    s: result.s,
  };
}

function outlineOf(s: Float64Array): Answer["outline"] {
  const places = Array.from({ length: OUTLINE_POINTS }, (_, point) =>
    Math.round((point * (s.length - 1)) / (OUTLINE_POINTS - 1)),
  );
  return [...new Set(places)].map((index) => [index + 1, roundToDigits(s[index], 4)]);
}

export const runStudy: RunStudy<Parts> = async (run, [file], params) => {
  run.stage(file ? "Reading the matrix" : "Drawing a random matrix");
  run.pool.start(1);
  const { matrix, input, notes } = await sourceOf(file, params);
  const slice = sliceOf(matrix);
  const wholeWork = slice === matrix ? null : workOf(matrix);
  if (wholeWork) {
    run.caveat(
      `The plain method ran on the leading ${formatShape(slice.rows, slice.columns)} block. Its time for the whole is extrapolated, and likely too low, since the block fits the caches better.`,
    );
  }
  run.emit({ type: "input", input });

  run.stage("Checking the variants");
  const contest = new Contest(run, params.samples);
  const plain = await enter(contest, "as-written", slice, wholeWork);
  const tuned = await enter(contest, "tuned", matrix, wholeWork);
  await contest.time([plain.entrant, tuned.entrant]);

  const { s } = tuned;
  const rank = rankOf(matrix, s);
  const answer: Answer = {
    rank,
    condition: rank === s.length ? s[0] / s[rank - 1] : null,
    outline: outlineOf(s),
    singular_values: [...s],
    checks: [plain.check, tuned.check],
    notes,
  };
  run.emit({ type: "answer", answer });
  await measureCeilings(run);
  return { input, answer };
};
