/** Work handed over in pieces so small that the handing over is what costs. */
import { median, sum } from "../../../report/statistics";
import type { Evidence } from "../answer";
import { heaviest, outerCalls, type Functions, type Row } from "./functions";

const PANDAS = /(^|\/)pandas\/|^(frame|series|generic|indexing|apply)\.py$/;
const ARRAYS =
  /(^|\/)(numpy|scipy|torch|jax)\/|^(fromnumeric|numeric|_methods|_?linalg|_?function_base\w*|_?shape_base\w*|_distn_infrastructure)\.py$|numpy|torch/;

/** The fewest calls that make a pattern, and the longest that one may take to be mostly overhead. */
const TINY = {
  pandas: { calls: 1000, seconds: 5e-4 },
  array: { calls: 5000, seconds: 4e-5 },
  python: { calls: 100_000, seconds: 1e-5 },
};

function kindOf({ source, name, library }: Row): keyof typeof TINY | null {
  if (library && PANDAS.test(source)) return "pandas";
  if (library && ARRAYS.test(source || name)) return "array";
  return !library || source === "" ? "python" : null;
}

export function isTiny(row: Row): boolean {
  const { calls, seconds } = TINY[kindOf(row) ?? "python"];
  return outerCalls(row) >= calls && row.total < seconds * outerCalls(row);
}

function pandasRows(functions: Functions): Evidence["tinyCalls"] {
  const walks = functions.find(PANDAS, /^(iterrows|itertuples|apply_series_generator)$/);
  const cells = functions.find(PANDAS, /^[gs]etitem$/).filter(isTiny);
  const walk = heaviest(walks, ({ total }) => total);
  const byCell = sum(
    cells.filter(({ source }) => source.endsWith("indexing.py")).map(({ total }) => total),
  );
  const byLabel = heaviest(cells, ({ total }) => total)?.total ?? 0;
  // apply calls the user's function, so its total holds the rest already.
  const time = walk?.name.startsWith("apply")
    ? Math.max(walk.total, byCell, byLabel)
    : (walk?.total ?? 0) + Math.max(byCell, byLabel);
  const rows = functions.find(PANDAS, /^series_generator$/)[0] ?? walk;
  const isLong = walk && (rows.calls === null || outerCalls(rows) >= TINY.pandas.calls);
  const callee = isLong ? walk : heaviest(cells, ({ total }) => total);
  if (!callee || time < 0.2 * functions.basis) return undefined;
  const { calls } = isLong ? rows : callee;
  return { ...functions.patternOf(callee, time), calls, of: "pandas" };
}

export function findTinyCalls(functions: Functions): Evidence["tinyCalls"] {
  const byRows = pandasRows(functions);
  if (byRows || functions.profile.lanes.length > 0) return byRows;
  const tiny = functions.rows.filter((row) => kindOf(row) && isTiny(row));
  // A library's own inner loop is not the user's to change.
  const timeFromUser = (row: Row): number =>
    functions.hasEdges
      ? sum(
          functions.callers(row).map(({ row: caller, edge }) => (caller.library ? 0 : edge.total)),
        )
      : row.total;
  const direct = tiny.filter((row) => timeFromUser(row) >= 0.05 * functions.basis);
  const inLibraries = direct.filter((row) => kindOf(row) !== "python");
  const callee = functions.largest(inLibraries, 0.1) ?? functions.largest(direct, 0.1);
  const of = callee && kindOf(callee);
  if (!callee || !of) return undefined;
  const time = Math.max(callee.total, sum(tiny.map(({ self }) => self)));
  return time >= 0.2 * functions.basis ? { ...functions.patternOf(callee, time), of } : undefined;
}

const LARGE_OPERATOR_SECONDS = 1e-4;
const INDEXING = /^aten::(select|item|_local_scalar_dense|index|index_put_|slice|unbind)$/;

/** On a GPU every operator is short for the host, so there only indexing shows a loop over elements. */
export function findTinyOps(functions: Functions): Evidence["tinyOps"] {
  const { lanes, frames, details } = functions.profile;
  const operators = functions.rows.filter(({ name }) => name.startsWith("aten::"));
  if (operators.length === 0) return undefined;
  const isOperator = frames.map(({ name }) => name.startsWith("aten::"));
  const isIndexing = frames.map(({ name }) => INDEXING.test(name));
  const lengths: number[] = [];
  const times: number[] = [];
  let [indexing, small] = [0, 0];
  for (const { frame, depth, duration } of lanes) {
    for (let row = 0, inside = Infinity; row < frame.length; row++) {
      if (depth[row] <= inside) inside = Infinity;
      if (inside !== Infinity || !isOperator[frame[row]]) continue;
      inside = depth[row];
      lengths.push(duration[row]);
      times[frame[row]] = (times[frame[row]] ?? 0) + duration[row];
      if (isIndexing[frame[row]]) indexing++;
      // Selecting moves no data, so a long one was only interrupted.
      const isSmall =
        duration[row] < LARGE_OPERATOR_SECONDS || frames[frame[row]].name === "aten::select";
      if (isSmall) small += duration[row];
    }
  }
  const { gpu } = details;
  const onIdleGpu = gpu && gpu.busyShare < 0.3 && indexing >= 0.4 * lengths.length;
  if (lengths.length < 1000 || (gpu && !onIdleGpu)) return undefined;
  const typical = median(lengths);
  const callee = heaviest(operators, ({ frame }) => times[frame] ?? 0);
  if (!callee || typical > 2e-5 || small < 0.6 * sum(lengths) || small < 0.15 * functions.basis)
    return undefined;
  // The interpreter's time between the operators goes with them.
  const between = Math.min(functions.ownerOf(callee)?.self ?? 0, 2 * small);
  return {
    ...functions.patternOf(callee, small + between),
    operators: lengths.length,
    median: typical,
  };
}
