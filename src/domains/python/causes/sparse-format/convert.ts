/** Rewrites that hold a matrix in another format for the length of a loop. */
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { argumentsFor } from "../../syntax/aliases";
import { codeOf, insertAfter, insertBefore } from "../../syntax/edit";
import { whyVaries } from "../../syntax/effects";
import { descendants, dottedName, enclosingFunction } from "../../syntax/query";
import { is, moduleOf, repeatedPart, statementOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression, Node, Statement } from "../../syntax/tree";
import { callerOf } from "../callers";
import { Draft, refuse } from "../draft";
import { isInTry, loopsToLeave } from "../sites";
import type { Misuse } from "./misuses";
import type { Form } from "./rule";

const BEST: Record<Form, string> = {
  insert: "lil",
  sum: "coo",
  element: "lil",
  columns: "csc",
  rows: "csr",
  product: "csr",
};
/** What a row or a column answers alike in every format. */
const NEUTRAL =
  /^(?:toarray|todense|sum|mean|max|min|nnz|count_nonzero|nonzero|shape|dot|to\w{3})$/;

export const mentions = (region: Node | Node[], name: string): Expression[] =>
  descendants(region, "Name", "Attribute").filter((each) => dottedName(each) === name);

/** For a matrix that the loop only reads. */
export function convertCopy(program: Program, misuses: Misuse[]): Rewrite | null {
  const draft = new Draft(misuses[0].matrix);
  for (const { form, matrix, value, isInSolver } of misuses) {
    const code = `${operand(matrix, ".")}.to${BEST[form]}()`;
    const loop = loopsToLeave(matrix, (each) => !whyVaries(matrix, each, program.knowledge)).at(-1);
    if (!loop && !isInSolver) return null;
    const wanted = `${dottedName(matrix)?.split(".").at(-1) ?? "matrix"}_${BEST[form]}`;
    const define = (name: string): Draft =>
      draft.add(insertBefore(statementOf(loop!), `${name} = ${code}`));
    draft.add(
      replaceExpression(matrix, loop ? draft.once(`${loop.from}${code}`, wanted, define) : code),
    );

    const slice = is(matrix.parent, "Attribute") ? matrix.parent.parent! : matrix.parent!;
    const isNeutral = is(slice.parent, "Attribute") && NEUTRAL.test(slice.parent.attr);
    const looksInside = descendants(moduleOf(matrix), "Attribute").some(({ attr }) =>
      /^(?:indices|indptr|rows?|col)$/.test(attr),
    );
    if (/columns|rows/.test(form) && !isNeutral && looksInside)
      draft.add({ from: slice.to, to: slice.to, text: `.to${value.format}()` });
  }
  return draft.rewrite("Convert the matrix once, to the format that suits the loop");
}

/** Whether a use means the same for LIL, and keeps no reference to the matrix. */
function isPortable(program: Program, use: Expression, hops = 3): boolean {
  const { parent } = use;
  if (is(parent, "Attribute"))
    return /^(?:shape|dtype|dot|getrow|getcol|setdiag)$/.test(parent.attr);
  if (is(parent, "Subscript", "BinOp")) return true;
  const callee = is(parent, "Call") && hops > 0 && program.definitionOf(parent.func);
  const parameter = callee && callee.args.find((it) => argumentsFor(parent, callee, it)[0] === use);
  return (
    !!parameter &&
    mentions(callee.body, parameter.name).every((each) => isPortable(program, each, hops - 1))
  );
}

/** The outermost loop in which the matrix stays the same object, and is only indexed or multiplied. */
function loopAround(program: Program, inner: Node, name: string): Statement | undefined {
  const [root] = name.split(".");
  const loop = loopsToLeave(inner, (each) => {
    const part = repeatedPart(each);
    const isRebound = mentions(part, root).some((it) => is(it, "Name") && it.ctx !== "load");
    return !isRebound && mentions(part, name).every((use) => isPortable(program, use));
  }).at(-1);
  return loop && statementOf(loop);
}

/** Climbs from a helper to the loop that calls it, and gives the matrix's name there. */
function findLoop(program: Program, inner: Node, name: string): [Statement, string] {
  const loop = loopAround(program, inner, name);
  if (loop) return [loop, name];
  const [owner, call] = [enclosingFunction(inner), callerOf(program, inner)];
  const isFit = owner && mentions(owner.body, name).every((use) => isPortable(program, use));
  if (!call || !isFit || enclosingFunction(call) === owner)
    refuse(`\`${name}\` is also used in ways that need its present format.`);
  const [root, ...rest] = name.split(".");
  const parameter = owner.args.find((each) => each.name === root);
  const [given] = parameter ? argumentsFor(call, owner, parameter) : [];
  const isShared = variableOf(root, inner) === variableOf(root, call);
  const outer = given ? dottedName(given) : isShared && root;
  return findLoop(
    program,
    call,
    [outer || refuse("The matrix has no name at the loop."), ...rest].join("."),
  );
}

export function convertAround(program: Program, misuses: Misuse[], form: Form): Rewrite {
  const [{ matrix, value }] = misuses;
  const [loop, name] = findLoop(
    program,
    matrix,
    dottedName(matrix) ?? refuse("The matrix has no name."),
  );
  const [to, back] = [BEST[form], value.format];
  const leaves = is(loop, "Return") || descendants(loop, "Return", "Yield").length > 0;
  const isOwn = variableOf(name, loop).scope === (enclosingFunction(loop) ?? moduleOf(loop));
  const isBorrowed =
    !name.includes(".") &&
    (!isOwn || variableOf(name, loop).definitions.some((each) => is(each, "arg") || isAlias(each)));
  const draft = new Draft(loop);
  const title = `Hold the matrix as ${to.toUpperCase()} during the loop`;
  if (form === "insert" && (leaves || isInTry(loop)))
    refuse("The loop may be left before its end.");
  if (!isBorrowed) {
    draft.add(insertBefore(loop, `${name} = ${name}.to${to}()`));
    if (!is(loop, "Return")) draft.add(insertAfter(loop, `${name} = ${name}.to${back}()`));
    return draft.rewrite(title);
  }

  const uses = mentions(loop, name);
  if (uses.length === 0)
    refuse(`\`${name}\` belongs to other code, which would not see the change.`);
  const copy = draft.fresh(`${name}_${to}`);
  draft.add(insertBefore(loop, `${copy} = ${codeOf(uses[0])}.to${to}()`));
  draft.add(uses.map((use) => replaceExpression(use, copy)));
  if (form !== "insert") return draft.rewrite(title);
  const built = draft.fresh("built");
  const arraysOf = (owner: string): string =>
    ["data", "indices", "indptr"].map((part) => `${owner}.${part}`).join(", ");
  const code = `${built} = ${copy}.to${back}()
# In place, since other code holds this matrix.
${arraysOf(name)} = ${arraysOf(built)}`;
  return draft.add(insertAfter(loop, code)).rewrite(title);
}

const isAlias = ({ parent }: Node): boolean =>
  is(parent, "Assign") && is(parent.value, "Name", "Attribute", "Subscript");
