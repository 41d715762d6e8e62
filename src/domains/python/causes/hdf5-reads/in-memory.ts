/** Puts an array in a dataset's place. h5py gives a copy where NumPy gives a view, and that must not show. */
import { indexesOf } from "../../program/operations";
import { callSitesOf } from "../../program/callers";
import type { Program } from "../../program/program";
import { argumentsFor, functionsOf } from "../../syntax/aliases";
import { codeOf, insertBefore } from "../../syntax/edit";
import { calledName } from "../../syntax/imports";
import * as library from "../../syntax/library";
import { descendants, enclosingClass, enclosingFunction, enclosingLoops } from "../../syntax/query";
import { is, moduleOf, repeatedPart, same, statementOf } from "../../syntax/query";
import { assignedValue, freshName, variableOf } from "../../syntax/scopes";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { type FileEdits } from "../draft";
import { isLookup, loopToLeave, nameFor } from "../hdf5/handles";

const MOST_HOPS = 5;

const usesOf = (name: string, at: Node): Node[] => variableOf(name, at).uses;

/** Whether an array is only computed with, so that it may as well be a view. */
function isConsumed(node: Node, hops = 0): boolean {
  const parent = node.parent!;
  const follow = (next: Node): boolean => hops < MOST_HOPS && isConsumed(next, hops + 1);
  const throughName = (target: Node): boolean =>
    is(target, "Name") && usesOf(target.id, target).every(follow);
  if (is(parent, "BinOp", "UnaryOp", "Compare", "FormattedValue")) return true;
  if (is(parent, "AugAssign")) return parent.value === node;
  if (is(parent, "Subscript"))
    return (
      parent.value !== node ||
      (parent.ctx === "load" && !is(parent.parent, "AugAssign") && follow(parent)) ||
      (is(parent.parent, "AugAssign") && parent.parent.value === parent)
    );
  if (is(parent, "Assign"))
    return parent.targets.every((each) => is(each, "Subscript") || throughName(each));
  if (is(parent, "For", "comprehension")) return throughName(parent.target);
  if (is(parent, "Attribute")) {
    const { attr } = parent;
    if (library.VIEW_METHODS.has(attr)) return follow(parent.parent!);
    return (
      library.DESCRIPTIONS.has(attr) ||
      library.PURE_METHODS.has(attr) ||
      (attr === "T" && follow(parent))
    );
  }
  const name = calledName(parent) ?? "";
  const isHolder = [library.VIEWS, library.COLLECTORS, library.ZIPPERS].some((set) =>
    set.has(name),
  );
  return isHolder ? follow(parent) : library.isPureFunction(name) || name === "print";
}

/** What a read from the array needs in order to act like one from the dataset. */
export function copying(program: Program, use: Node): FileEdits[] {
  let read = use.parent!;
  if (!is(read, "Subscript")) return [];
  const isScalar = (index: Node): boolean =>
    program.valueOf(index)?.kind === "number" || (is(index, "Constant") && index.type === "int");
  const indexes = indexesOf(read);
  if (indexes.length === program.valueOf(use)?.shape?.length && indexes.every(isScalar)) return [];
  while (is(read.parent, "Subscript") && read.parent.value === read && read.parent.ctx === "load")
    read = read.parent;
  return isConsumed(read)
    ? []
    : [{ at: read, edits: [{ from: read.to, to: read.to, text: ".copy()" }] }];
}

/** The changes that let an array stand at these uses, or null if one of them needs the dataset. */
function adapted(program: Program, uses: readonly Node[], hops = 0): FileEdits[] | null {
  const changes = uses.map((use): FileEdits[] | null => {
    const parent = use.parent!;
    if (is(parent, "Subscript") && parent.value === use)
      return parent.ctx === "load" ? copying(program, use) : null;
    if (is(parent, "Attribute")) return library.DESCRIPTIONS.has(parent.attr) ? [] : null;
    const call = is(parent, "keyword") ? parent.parent : parent;
    const [callee, other] = is(call, "Call") ? functionsOf(call.func, program.knowledge) : [];
    if (hops >= MOST_HOPS || other) return null;
    if (is(parent, "Assign")) return adapted(program, parent.targets.flatMap(holdersOf), hops + 1);
    if (!callee || !is(call, "Call")) return isConsumed(use) ? [] : null;
    const parameter = callee.args.find((each) =>
      argumentsFor(call, callee, each).some((given) => given === use),
    );
    return parameter ? adapted(program, usesOf(parameter.name, parameter), hops + 1) : null;
  });
  return changes.every((each) => each !== null) ? changes.flat() : null;
}

/** The places that read what was assigned to a target. Any other target stands for itself, and fits nowhere. */
function holdersOf(target: Expression): Node[] {
  if (is(target, "Name")) return usesOf(target.id, target);
  if (!is(target, "Attribute")) return [target];
  return descendants(moduleOf(target), "Attribute").filter(
    ({ attr, ctx }) => attr === target.attr && ctx === "load",
  );
}

/** The one expression that gave a variable, a parameter or an attribute its value. */
function originOf(program: Program, node: Expression): Expression | null {
  if (is(node, "Attribute")) {
    const stores = descendants(enclosingClass(node) ?? moduleOf(node), "Attribute").filter(
      ({ attr, ctx }) => attr === node.attr && ctx === "store",
    );
    return stores.length === 1 ? assignedValue(stores[0]) : null;
  }
  if (!is(node, "Name")) return null;
  const definitions = variableOf(node.id, node).definitions.filter((each) => !isWritten(each));
  const [definition, other] = definitions;
  if (!definition || other) return null;
  if (!is(definition, "arg")) return assignedValue(definition);
  const callee = definition.parent;
  if (!is(callee, "FunctionDef")) return null;
  const given = callSitesOf(program, callee).flatMap((call) =>
    argumentsFor(call, callee, definition),
  );
  return given.length === 1 ? given[0] : null;
}

/** A script that makes its file often uses one name for the dataset that it writes and the one that it reads. */
function isWritten(definition: Node): boolean {
  const value = assignedValue(definition);
  return is(value, "Call") && is(value.func, "Attribute") && value.func.attr === "create_dataset";
}

/** Reads it before the loops that leave it alone. */
export function hoisted(program: Program, node: Expression, taken: string[]): FileEdits[] | null {
  const loop = loopToLeave(program, node);
  if (!loop) return null;
  const uses = descendants(repeatedPart(loop)).filter(
    (each): each is Expression => same(each, node) && adapted(program, [each]) !== null,
  );
  if (!uses.includes(node)) return null;
  const name = freshName(node, `${nameFor(node, "all")}_values`, taken);
  taken.push(name);
  const edits = [
    ...insertBefore(statementOf(loop), `${name} = ${codeOf(node)}[()]`),
    ...uses.map((use) => replaceExpression(use, name)),
  ];
  return [{ at: node, edits }, ...(adapted(program, uses) ?? [])];
}

/** The places that use what a lookup gave. */
function usersOf(origin: Expression): Node[] {
  const [{ parent }, owner] = [origin, enclosingFunction(origin)];
  if (!is(parent, "Assign")) return [origin];
  return parent.targets
    .flatMap(holdersOf)
    .filter(
      (use) => !is(use, "Name") || use.from > origin.from || enclosingFunction(use) !== owner,
    );
}

/** Reads it where it is looked up, if that is done once. */
function atOrigin(
  program: Program,
  node: Expression,
  taken: string[],
  hops = 0,
): FileEdits[] | null {
  const origin = hops < MOST_HOPS && originOf(program, node);
  if (!origin) return null;
  const further = atOrigin(program, origin, taken, hops + 1) ?? hoisted(program, origin, taken);
  if (further || !isLookup(program, origin)) return further;
  const owner = enclosingFunction(origin);
  const isCalledOften =
    owner && (program.callsOf(owner)?.seen ?? 0) > 3 && owner !== enclosingFunction(node);
  if (isCalledOften || (enclosingLoops(origin).length > 0 && enclosingLoops(node).length === 0))
    return null;
  const changes = adapted(program, usersOf(origin));
  return (
    changes && [
      { at: origin, edits: [{ from: origin.to, to: origin.to, text: "[()]" }] },
      ...changes,
    ]
  );
}

/** Null if it has no one place to be read. `taken` collects the new names. */
export function readWhole(program: Program, node: Expression, taken: string[]): FileEdits[] | null {
  const changes = atOrigin(program, node, taken) ?? hoisted(program, node, taken);
  if (changes || is(node.parent, "Subscript") || !isConsumed(node)) return changes;
  return [{ at: node, edits: [{ from: node.to, to: node.to, text: "[()]" }] }];
}

/** Gives its lookup to a function that takes the group and the name, and returns an array. */
export function throughFunction(
  program: Program,
  node: Expression,
  name: string,
): FileEdits[] | null {
  const origin = isLookup(program, node) ? node : originOf(program, node);
  if (!is(origin, "Subscript") || !isLookup(program, origin) || moduleOf(origin) !== moduleOf(node))
    return null;
  const changes = adapted(program, usersOf(origin));
  const call = `${name}(${codeOf(origin.value)}, ${codeOf(origin.slice)})`;
  return changes && [{ at: origin, edits: [replaceExpression(origin, call)] }, ...changes];
}
