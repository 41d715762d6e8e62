/** Time inside libraries that we know. Their internals move, so this goes by file and by totals. */
import { maxBy } from "../../../analysis/lists";
import { sum } from "../../../analysis/statistics";
import type { Evidence, Pattern } from "../answer";
import {
  isWaiting,
  LEAST_SHARE,
  outerCalls,
  selfOf,
  sumOfSelf,
  totalOf,
  type Functions,
  type Row,
} from "./functions";

/** A printed table may have lost its folders. Then h5py is known by its files together. */
function inH5py(functions: Functions, file: string, name: RegExp): Row[] {
  const bare = new Set(
    functions.rows
      .map(({ source }) => source)
      .filter((source) => /^(group|dataset|files|base|attrs|selections)\.py$/.test(source)),
  );
  const isNamed = functions.rows.some((row) => row.name.includes("h5py"));
  const folder =
    bare.size >= 3 || (bare.has("group.py") && bare.size > 1) || isNamed
      ? "(^|h5py/_hl/)"
      : "h5py/_hl/";
  return functions.find(new RegExp(`${folder}${file}\\.py$`), name);
}

function readsOf(functions: Functions): Row[] {
  return inH5py(functions, "dataset", /^(getitem|read_direct|array|iter)$/);
}

export function findLookups(functions: Functions): Evidence["lookups"] {
  const row = functions.largest(
    inH5py(functions, "group", /^(getitem|get|contains)$/),
    LEAST_SHARE,
  );
  if (!row) return undefined;
  const elsewhere = (functions.profile.otherRuns ?? [])
    .flatMap((run) => run.filter(({ frame }) => frame === row.frame))
    .map((other) => other.total / (outerCalls(other) || 1));
  const fastest = maxBy(elsewhere, (seconds) => -seconds);
  const opening = maxBy(inH5py(functions, "files", /^make_fid$/), outerCalls);
  return {
    ...functions.patternOf(row),
    ...(opening && outerCalls(opening) >= 87 && { openings: outerCalls(opening) }),
    reading: maxBy(readsOf(functions), totalOf)?.total ?? 0,
    ...(fastest && { perCallElsewhere: fastest }),
  };
}

export function findReads(functions: Functions): Evidence["reads"] {
  const row = functions.largest(readsOf(functions), LEAST_SHARE);
  return row && functions.patternOf(row);
}

const COMPILERS = [
  ["Numba", /(^|numba\/(core\/)?)dispatcher\.py$/, /^(compile_for_args|compile)$/],
  ["Numba", /numba\/np\/ufunc\/\w+\.py$/, /^compile_(for_args|for_argtys|element_wise_function)$/],
  // A table that is sorted by self time and cut short may have only this.
  ["Numba", /(^|numba\/core\/)compiler_machinery\.py$/, /^runPass$/],
  ["JAX", /(^|jax\/_src\/)compiler\.py$/, /^backend_compile/],
  ["torch.compile", /(^|torch\/_dynamo\/)convert_frame\.py$/, /^compile(_inner)?$/],
] as const;

export function findCompiling(functions: Functions): Evidence["compiling"] {
  // Numba loads cached code by the same way in.
  const cached = sum(
    functions
      .find(/caching\.py$/, /^load_overload$/)
      .filter(({ name }) => name === "load_overload")
      .map(totalOf),
  );
  for (const [tool, source, name] of COMPILERS) {
    const row = functions.largest(functions.find(source, name), LEAST_SHARE);
    const time = row ? row.total - cached : 0;
    if (row && time >= LEAST_SHARE * functions.working)
      return { ...functions.patternOf(row, time), tool };
  }
  return undefined;
}

export function findLoading(functions: Functions): Evidence["loading"] {
  const rows = [
    ...functions.rows.filter(({ name }) => name.startsWith("enumerate(DataLoader)")),
    ...functions.find(/(^|torch\/utils\/data\/)dataloader\.py$/, /^next$/),
  ];
  const row = functions.largest(rows, 0.05);
  const inWorkers = functions.rows.some(({ name }) =>
    /_MultiProcessingDataLoaderIter|^_try_get_data$/.test(name),
  );
  return row && { ...functions.patternOf(row), inWorkers };
}

const NUMERICAL = /(^|\/)(numpy|scipy)\/(linalg|fft)\/|^(_?linalg|_pocketfft|_decomp\w*)\.py$/;
const NUMERICAL_NAME =
  /numpy\S*\.(dot|matmul|c_einsum)[>}]|'dot' of 'numpy|^aten::(b?mm|addmm|mkldnn_convolution)$|^(cblas_)?[sd]gemm/;

export function findNative(functions: Functions): Pattern | undefined {
  if (functions.profile.details.gpu) return undefined;
  const rows = functions.rows.filter(
    (row) =>
      (NUMERICAL.test(row.source) || NUMERICAL_NAME.test(row.name)) &&
      row.self >= 1e-4 * outerCalls(row),
  );
  const time = sumOfSelf(rows);
  const row = maxBy(rows, selfOf);
  return row && time >= 0.3 * functions.working ? functions.patternOf(row, time) : undefined;
}

export function findImports(functions: Functions): Pattern | undefined {
  const { importer, basis } = functions;
  return importer && importer.total > 0.3 * basis ? functions.patternOf(importer) : undefined;
}

/** By self time, since a waiting thread's totals cannot be trusted. */
export function findWaiting(functions: Functions): Pattern | undefined {
  const rows = functions.rows.filter(isWaiting);
  const time = sumOfSelf(rows);
  const row = maxBy(rows, selfOf);
  return row && time > 0.5 * functions.working ? functions.patternOf(row, time) : undefined;
}

export function findCollector(functions: Functions): Pattern | undefined {
  const row = functions.largest(
    functions.find(/^(<library>)?$/, /^(\(garbage collector\)|<GC>)$/),
    0.1,
  );
  return row && functions.patternOf(row);
}
