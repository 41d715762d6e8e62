/** Which expressions stand for HDF5's groups and datasets, and where they stay the same. */
import { stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { whyChanged } from "../../syntax/effects";
import { calledName } from "../../syntax/imports";
import { ancestors, contains, descendants, enclosingFunction } from "../../syntax/query";
import { enclosingLoops, is, moduleOf, repeatedPart } from "../../syntax/query";
import { frameOf, valueOf, variableOf } from "../../syntax/scopes";
import type { Expression, Loop, Node } from "../../syntax/tree";

function isText(program: Program, node: Expression): boolean {
  if (is(node, "BinOp")) return isText(program, node.left);
  if (is(node, "Call"))
    return (
      calledName(node) === "str" || (is(node.func, "Attribute") && node.func.attr === "format")
    );
  const value = program.valueOf(node);
  return (
    is(node, "JoinedStr") ||
    stringOf(node) !== null ||
    /^(?:numpy\.)?str_?$/.test(value?.type ?? "")
  );
}

/** As in `f["run"]` or `f[name]["eeg"]`. */
export function isLookup(program: Program, node: Node): boolean {
  if (!is(node, "Subscript") || node.ctx !== "load" || !isText(program, node.slice)) return false;
  const owner = node.value;
  if (isLookup(program, owner)) return true;
  const type = program.valueOf(owner)?.type;
  if (type) return /^h5py\.(?:File|Group)$/.test(type);
  const origin = valueOf(owner);
  return calledName(origin) === "h5py.File" || (origin !== null && isLookup(program, origin));
}

/** Given that something other than a name is taken from it. */
export const isDataset = (program: Program, node: Node): boolean =>
  isLookup(program, node) || program.valueOf(node)?.kind === "dataset";

/** Whether it names the same object in each trip. The object's own state does not matter. */
function isFixedIn(program: Program, node: Expression, loop: Loop): boolean {
  const repeated = repeatedPart(loop);
  const stores = descendants(moduleOf(node), "Attribute").filter(({ ctx }) => ctx !== "load");
  return descendants(node).every((part) => {
    if (is(part, "Call", "NamedExpr")) return false;
    if (is(part, "Subscript") && !isLookup(program, part))
      return whyChanged(part, repeated, program.knowledge) === null;
    if (is(part, "Attribute"))
      return stores
        .filter(({ attr }) => attr === part.attr)
        .every(
          (store) => !contains(repeated, store) && enclosingFunction(store)?.name === "__init__",
        );
    if (!is(part, "Name")) return true;
    const { definitions, scope } = variableOf(part.id, part);
    return definitions.every(
      (each) => !contains(repeated, each) && (is(each, "arg") || frameOf(each) === scope),
    );
  });
}

/** The outermost loop before which it could be worked out. A lookup under a test might not exist. */
export function loopToLeave(program: Program, node: Expression): Loop | undefined {
  const guards = ancestors(node).filter((each) => is(each, "If", "IfExp", "Try", "BoolOp"));
  const mayFail = descendants(node, "Subscript").length > 0;
  return enclosingLoops(node).findLast(
    (loop) =>
      isFixedIn(program, node, loop) && !(mayFail && guards.some((each) => contains(loop, each))),
  );
}

/** A variable's name for what it gives. */
export function nameFor(node: Expression, otherwise: string): string {
  if (is(node, "Name", "Attribute")) return is(node, "Name") ? node.id : node.attr;
  const key = is(node, "Subscript") ? stringOf(node.slice) : null;
  return /(?:^|\/)([A-Za-z]\w*)$/.exec(key ?? "")?.[1] ?? otherwise;
}
