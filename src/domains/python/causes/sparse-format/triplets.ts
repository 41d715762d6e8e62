/** Rewrites additions to a sparse matrix as one list of rows, columns and values. */
import { isIntegral } from "../../program/dtypes";
import { arrayCallOf, indexesOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { codeOf, insertAfter, insertBefore, replaceStatements } from "../../syntax/edit";
import { whyImpure } from "../../syntax/effects";
import { calledName } from "../../syntax/imports";
import { inlined, removeInlined, statementsUpTo } from "../../syntax/inline";
import { contains, descendants, dottedName, enclosingLoops, is } from "../../syntax/query";
import { statementOf } from "../../syntax/query";
import { reachingDefinitions, assignedValue, valueOf, variableOf } from "../../syntax/scopes";
import { operand } from "../../syntax/substitute";
import type { Expression, Statement } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { mentions } from "./convert";
import { addedTo, isScalarIndex, type Misuse } from "./misuses";

const CONSTRUCTOR = /^scipy\.sparse\.(?:cs[rc]|coo)_(?:matrix|array)$/;

/** Statements that come first, and the code of the rows, the columns and the values. */
type Triplets = { setup?: string; method: "append" | "extend"; parts: string[] };

function ofItem(program: Program, draft: Draft, use: Expression): Triplets | null {
  const [item, statement] = [use.parent, use.parent!.parent];
  const isAdded =
    is(statement, "AugAssign") && statement.target === item && /[+-]/.test(statement.op);
  if (!isAdded || !is(item, "Subscript") || whyImpure(item.slice, program.knowledge)) return null;
  const amount =
    statement.op === "-" ? `-${operand(statement.value, "~")}` : codeOf(statement.value);
  const indexes = indexesOf(item);
  if (indexes.length === 2 && indexes.every((each) => isScalarIndex(program, each)))
    return { method: "append", parts: [...indexes.map((each) => codeOf(each)), amount] };
  const block = arrayCallOf(inlined(item.slice, program.knowledge) ?? item.slice);
  if (block?.name !== "ix_" || block.args.length !== 2) return null;
  const [rows, columns] = block.args.map((each) => codeOf(each));
  const parts = [
    `${draft.library("numpy.repeat")}(${rows}, len(${columns}))`,
    `${draft.library("numpy.tile")}(${columns}, len(${rows}))`,
    `${draft.library("numpy.ravel")}(${amount})`,
  ];
  return { method: "extend", parts };
}

function ofSum(program: Program, draft: Draft, added: Expression): Triplets {
  const made = inlined(added, program.knowledge) ?? added;
  const [given] = is(made, "Call") && CONSTRUCTOR.test(calledName(made) ?? "") ? made.args : [];
  const [values, places] = is(given, "Tuple") && given.elts.length === 2 ? given.elts : [];
  if (is(places, "Tuple") && places.elts.length === 2) {
    if (made !== added) draft.add(removeInlined([added]));
    return { method: "extend", parts: [...places.elts, values].map((each) => codeOf(each)) };
  }
  const part = draft.fresh("part");
  const parts = ["row", "col", "data"].map((each) => `${part}.${each}`);
  return { setup: `${part} = ${operand(added, ".")}.tocoo()`, method: "extend", parts };
}

/** The constructor that made the matrix, if it is sure to be empty when the loop begins. */
function emptyAt(loop: Statement, name: string): Expression | null {
  const [definition, other] = reachingDefinitions(name, loop);
  const made = definition && !other ? assignedValue(definition) : null;
  if (!is(made, "Call") || !CONSTRUCTOR.test(calledName(made) ?? "")) return null;
  const between = statementsUpTo(statementOf(made), loop)?.slice(1, -1);
  const isShape = is(made.args[0], "Tuple") && !made.args[0].elts.some((it) => is(it, "Tuple"));
  return isShape && between && mentions(between, name).length === 0 ? made.func : null;
}

export function collectTriplets(program: Program, misuses: Misuse[]): Rewrite | null {
  const [{ matrix, value, form }] = misuses;
  const name = dottedName(matrix) ?? "";
  const loop = enclosingLoops(matrix).findLast(
    (each) => !mentions(each, name).some((use) => is(use.parent, "Assign") && !isSum(use)),
  );
  const isSummed = form === "sum";
  if (!is(loop, "For", "While"))
    return isSummed ? refuse("The loop is in another function.") : null;
  const constructor = is(matrix, "Name") && emptyAt(loop, name);
  const isSeenElsewhere = variableOf(name, loop).uses.some(
    (use) =>
      use.from < loop.from && !contains(loop, use) && statementOf(use).parent !== loop.parent,
  );
  const isExact = !isIntegral(value.dtype ?? "") || isSummed || misuses.every(addsInteger);
  if (!(isSummed || constructor) || isSeenElsewhere || !isExact) return null;
  if (descendants(loop, "Return", "Yield").length > 0)
    refuse("The loop may be left before its end.");

  const draft = new Draft(loop);
  const lists = ["rows", "columns", "values"].map((each) => draft.fresh(each));
  for (const use of mentions(loop, name)) {
    if (isSum(use) || (is(use.parent, "Attribute") && use.parent.attr === "shape")) continue;
    const added = isSummed && addedTo(use);
    const triplets = added
      ? ofSum(program, draft, added)
      : !isSummed && ofItem(program, draft, use);
    if (!triplets) return isSummed ? refuse(`\`${name}\` is read while it is being built.`) : null;
    const lines = triplets.parts.map((part, at) => `${lists[at]}.${triplets.method}(${part})`);
    draft.add(
      replaceStatements(statementOf(use), [triplets.setup ?? [], ...lines].flat().join("\n")),
    );
  }
  const [rows, columns, values] = lists;
  // An index may count from the end, which a constructor does not allow.
  const wrapped = [rows, columns].map((list, axis) =>
    isSummed ? list : `${draft.library("numpy.mod")}(${list}, ${name}.shape[${axis}])`,
  );
  const given = `(${values}, (${wrapped.join(", ")})), shape=${name}.shape`;
  const whole = isSummed
    ? `${name} + ${draft.library("scipy.sparse.coo_matrix")}(${given})`
    : `${codeOf(constructor as Expression)}(${given}, dtype=${name}.dtype)`;
  draft.add(
    insertBefore(loop, `${lists.join(", ")} = [], [], []`),
    insertAfter(loop, `${name} = ${whole}`),
  );
  return draft.rewrite("Collect the entries, and build the matrix once");
}

/** The target of `matrix = matrix + part`. */
const isSum = ({ parent }: Expression): boolean =>
  is(parent, "Assign") && is(parent.value, "BinOp") && !!addedTo(parent.value.left);

function addsInteger({ matrix }: Misuse): boolean {
  const statement = statementOf(matrix);
  const amount = is(statement, "AugAssign") && (valueOf(statement.value) ?? statement.value);
  return !!amount && is(amount, "Constant") && amount.type === "int";
}
