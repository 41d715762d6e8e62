/** Tensor operators so small that dispatching them is what costs. */
import { maxBy } from "../../../analysis/lists";
import { median, sum } from "../../../analysis/statistics";
import type { Evidence } from "../answer";
import type { Profile } from "../profile";
import { type Functions } from "./functions";

const MANY_OPERATORS = 870;
const TYPICAL_SECONDS = 2e-5;
const LARGE_SECONDS = 1e-4;
const LARGE_OPERAND = 256;
const INDEXING = /^aten::(select|item|_local_scalar_dense|index|index_put_|slice|unbind)$/;
const LAYER = /^aten::(linear|matmul|b?mm|addmm|conv\w+|lstm\w*|gru\w*)$/;

/** By frame, the lengths of the operators that no other operator called. */
function outermostOperators({ lanes, frames }: Profile): Map<number, number[]> {
  const isOperator = frames.map(({ name }) => name.startsWith("aten::"));
  const lengths = new Map<number, number[]>();
  for (const { frame, depth, duration } of lanes) {
    for (let row = 0, inside = Infinity; row < frame.length; row++) {
      if (depth[row] <= inside) inside = Infinity;
      if (inside !== Infinity || !isOperator[frame[row]]) continue;
      inside = depth[row];
      if (!lengths.get(frame[row])?.push(duration[row])) lengths.set(frame[row], [duration[row]]);
    }
  }
  return lengths;
}

/** Selecting moves no data, and one long call among a hundred short ones was only interrupted. */
function smallTime(name: string, lengths: readonly number[]): number {
  const short = lengths.filter((length) => length < LARGE_SECONDS);
  const isAllSmall = /^aten::(select|unbind)$/.test(name) || short.length >= 0.99 * lengths.length;
  return sum(isAllSmall ? lengths : short);
}

export function findTinyOps(functions: Functions): Evidence["tinyOps"] {
  const { profile, rows, basis } = functions;
  const { gpu, medianOperand = 0 } = profile.details;
  if (medianOperand >= LARGE_OPERAND) return undefined;
  const lengths = outermostOperators(profile);
  const operators = rows.flatMap((row) => {
    const own = lengths.get(row.frame);
    return own ? [{ row, lengths: own, small: smallTime(row.name, own) }] : [];
  });
  const lengthsOf = (names: RegExp): number[] =>
    operators.flatMap((each) => (names.test(each.row.name) ? each.lengths : []));
  const all = lengthsOf(/./);
  const most = maxBy(operators, ({ small }) => small);
  if (!most || all.length < MANY_OPERATORS) return undefined;

  // On a GPU every operator is short for the host, and so are those of any small network. There,
  // only indexing shows a loop over elements.
  const indexes = lengthsOf(INDEXING).length >= 0.4 * all.length;
  const isNetwork = sum(lengthsOf(LAYER)) >= 0.05 * sum(all);
  if (gpu ? !indexes || gpu.busyShare >= 0.3 : isNetwork && !indexes) return undefined;
  const small = sum(operators.map((each) => each.small));
  const typical = median(all);
  if (typical > TYPICAL_SECONDS || small < 0.6 * sum(all) || small < 0.15 * basis) return undefined;
  // The interpreter's time between the operators goes with them.
  const between = Math.min(functions.ownerOf(most.row)?.self ?? 0, 2 * small);
  return {
    ...functions.patternOf(most.row, small + between),
    operators: all.length,
    median: typical,
  };
}
