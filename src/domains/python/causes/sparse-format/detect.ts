import type { Program } from "../../program/program";
import type { Call } from "../../program/steps";
import { dottedName, same, statementOf } from "../../syntax/query";
import { found, type Detector, type Found } from "../detector";
import { offer } from "../draft";
import { byHome, hotExpressions, hottest, statementsOf, timesRun } from "../sites";
import { convertAround, convertCopy } from "./convert";
import { misuseAt, type Misuse } from "./misuses";
import { sparseFormat, type Form } from "./rule";
import { collectTriplets } from "./triplets";

const LEAST_CALLS: Record<Form, number> = {
  insert: 30,
  sum: 200,
  element: 1000,
  columns: 30,
  rows: 30,
  product: 5,
};
/** A line that takes longer than this for a row or a column, in the right format, does other work. */
const SLICE_SECONDS = 5e-5;

const isSparse = ({ file }: Call): boolean => /scipy[\\/]sparse[\\/]/.test(file);
const FRAMES: Record<Form, (call: Call) => boolean> = {
  insert: (call) => isSparse(call) && /etitem__$|add__$/.test(call.name),
  sum: isSparse,
  element: (call) => isSparse(call) && call.name.endsWith("__getitem__"),
  columns: (call) => isSparse(call) && /(?:__getitem__|getcol)$/.test(call.name),
  rows: (call) => isSparse(call) && /(?:__getitem__|getrow)$/.test(call.name),
  product: ({ file }) => /sparse[\\/]_?(?:lil|dok)\.py$/.test(file),
};

function describe(program: Program, group: Misuse[]): Found {
  const region = statementsOf(group.map(({ matrix }) => matrix));
  const at = hottest(program, region);
  const here = group.filter(({ matrix }) => statementOf(matrix) === at);
  const { form, matrix, value, isInSolver } = here.find((it) => it.form === "insert") ?? here[0];
  const alike = group.filter((each) => same(each.matrix, matrix));
  const calls = timesRun(program, matrix);
  const seconds = program.secondsInLibrary(region, (call) =>
    group.some((each) => FRAMES[each.form](call)),
  );
  const needed = /columns|rows/.test(form) ? calls.trips * SLICE_SECONDS : 0;
  const isWritten = alike.some((each) => /insert|sum/.test(each.form));
  return found(sparseFormat, {
    at,
    line: matrix.line,
    region,
    seconds,
    saving: Math.max(0, 0.9 * seconds - needed),
    supersedes: ["python-loop", "memory-order", "repeated-work", "tiny-calls", "single-threaded"],
    facts: {
      form,
      name: dottedName(matrix) ?? undefined,
      format: value.format,
      shape: value.shape ?? [],
      calls: isInSolver ? undefined : calls,
    },
    rewrites: () =>
      offer(
        () => (isWritten ? collectTriplets(program, alike) : convertCopy(program, alike)),
        () => (form === "sum" || isInSolver ? null : convertAround(program, alike, form)),
      ),
  });
}

export const detectSparseFormat: Detector = (program) => {
  const misuses = hotExpressions(program)
    .flatMap((node) => misuseAt(program, node) ?? [])
    .filter((it) => it.isInSolver || timesRun(program, it.matrix).trips >= LEAST_CALLS[it.form]);
  return byHome(misuses, ({ matrix }) => matrix).map((group) => describe(program, group));
};
