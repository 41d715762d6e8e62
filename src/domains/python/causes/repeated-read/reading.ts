/** The code that reads a file. */
import type { ProcessRecord } from "../../recording";
import { calledName } from "../../syntax/imports";
import { argumentOf, blockOf, contains, descendants, is, statementOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import type { Call, Expression, Node, Statement } from "../../syntax/tree";

export type Opened = ProcessRecord["opened"][number];

export interface Site {
  statement: Statement;
  opened: Opened[];
  /** An array of an open .npz, which is read anew whenever it is asked for. */
  member?: Expression;
  /** The code that opens, reads and parses. */
  region: Node[];
  seconds: number;
  saving: number;
}

const LOADERS =
  /^(?:numpy\.(?:load|loadtxt|genfromtxt|fromfile)|(?:pandas|polars)\.read_\w+|scipy\.io\.(?:loadmat|mmread|wavfile\.read)|scipy\.sparse\.load_npz|torch\.load|joblib\.load)$/;
const OPENERS = /^(?:(?:(?:gzip|bz2|lzma|io|codecs)\.)?open|h5py\.File)$/;
const PARSERS =
  /^(?:(?:json|pickle|tomllib)\.load|yaml\.(?:safe_)?load|csv\.(?:reader|DictReader)|os\.(?:fspath|path\.\w+))$/;

const methodOf = (call: Call): string =>
  !calledName(call) && is(call.func, "Attribute") ? call.func.attr : "";

/** It gives a handle to read from. */
export function isOpening(call: Call): boolean {
  const isMethod = methodOf(call) === "open";
  const mode = argumentOf(call, isMethod ? 0 : 1, "mode");
  const isForReading = !mode || (is(mode, "Constant") && /^r[bt]?$/.test(String(mode.value)));
  return isForReading && (isMethod || OPENERS.test(calledName(call) ?? ""));
}

/** It gives what a file holds. */
export const isLoading = (call: Call): boolean =>
  LOADERS.test(calledName(call) ?? "") || /^read_(?:text|bytes)$/.test(methodOf(call));

export const isReading = (call: Call): boolean =>
  isOpening(call) ||
  isLoading(call) ||
  PARSERS.test(calledName(call) ?? "") ||
  /^(?:read(?:lines?)?|close)$/.test(methodOf(call));

/** Where a handle is used, under its own name or a reader's that wraps it. */
export function usesOfHandle(statement: Statement): Node[] {
  const targets = is(statement, "With")
    ? statement.items.flatMap(({ optionalVars }) => optionalVars ?? [])
    : is(statement, "Assign")
      ? statement.targets
      : [];
  const later = is(statement, "With")
    ? statement.body
    : blockOf(statement).filter(({ from }) => from > statement.from);
  const uses = targets
    .flatMap((target) => (is(target, "Name") ? variableOf(target.id, target).uses : []))
    .filter((use) => contains(later, use));
  return uses.flatMap((use) => {
    const user = statementOf(use);
    const isWrapped =
      is(user, "Assign") && /^csv\.|^(?:iter|enumerate|map)$/.test(calledName(user.value) ?? "");
    return isWrapped ? [use, ...usesOfHandle(user)] : use;
  });
}

/** Whether it goes to one part of the file, which may be another each time. */
export const isPartial = (region: Node[]): boolean =>
  descendants(region, "Call").some(
    (call) =>
      methodOf(call) === "seek" ||
      calledName(call) === "numpy.memmap" ||
      call.keywords.some(({ arg }) => /^(?:mmap_mode|offset)$/.test(arg ?? "")),
  );
