/** Rewrites products with an inverse as solves. */
import type { Program } from "../../program/program";
import { shapeOf } from "../../program/shapes";
import type { Rewrite } from "../../rewrite";
import { codeOf } from "../../syntax/edit";
import { calledName } from "../../syntax/imports";
import { inlined, removeInlined } from "../../syntax/inline";
import { descendants, dottedName, enclosingLoops, is, moduleOf } from "../../syntax/query";
import { valueOf } from "../../syntax/scopes";
import { operand, replaceExpression, substitute } from "../../syntax/substitute";
import type { Expression } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { inBestOrder, MOST_FACTORS, type Factor } from "../product-order";
import { isInTry } from "../sites";
import type { Factoring } from "./factoring";
import { holderOf, type Use } from "./uses";

type Solver = (b: string, isTransposed: boolean) => string;

/** So many solves still take less than an inverse, and need no SciPy. */
const MOST_SOLVES = 2;

const transposed = (code: string): string =>
  /^[\w.]+\.T$/.test(code) ? code.slice(0, -2) : `${operand(code, ".")}.T`;

/** Solves for whichever side of the inverse has fewer vectors. */
function solved(program: Program, use: Use, solve: Solver): string {
  const { node, factor, isTransposed, chain } = use;
  if (chain.length > MOST_FACTORS) refuse("The chain of products is too long.");
  const factorOf = (each: Expression): Factor => {
    const { shape = [], kind = "array" } = shapeOf(program, each) ?? {};
    if (kind !== "array") refuse("A factor beside the inverse is not a NumPy array.");
    return { code: codeOf(each), shape, cost: 0 };
  };
  const at = chain.indexOf(factor);
  const [left, right] = [chain.slice(0, at), chain.slice(at + 1)].map((side) =>
    side.length > 0 ? inBestOrder(side.map(factorOf)) : null,
  );
  const scaled = (code: string): string =>
    substitute(factor, (each) => (each === (isTransposed ? node.parent : node) ? code : null));
  const rows = left?.shape.length === 2 ? left.shape[0] : 1;
  if (right && (!left || (right.shape[1] ?? 1) <= rows)) {
    const solution = scaled(solve(right.code, isTransposed));
    return left ? `${operand(left.code, "@", "left")} @ ${operand(solution, "@")}` : solution;
  }
  const solution = scaled(
    left!.shape.length === 1
      ? solve(left!.code, !isTransposed)
      : `${solve(transposed(left!.code), !isTransposed)}.T`,
  );
  return right ? `${operand(solution, "@", "left")} @ ${operand(right.code, "@")}` : solution;
}

export function solveOnTheSpot(
  program: Program,
  factoring: Factoring,
  uses: Use[],
): Rewrite | null {
  const { call, callee, matrix, array } = factoring;
  const [use] = uses;
  const isNamed = use.node !== call;
  const isNear = ({ node }: Use): boolean =>
    enclosingLoops(node)[0] === enclosingLoops(call)[0] && !!inlined(node, program.knowledge);
  const most = callee === "inv" && is(matrix, "Name", "Attribute") ? MOST_SOLVES : 1;
  if (uses.length > most || (isNamed && !uses.every(isNear))) return null;
  if (call.args.length + call.keywords.length > 1) refuse(`${callee} is given options.`);
  if (isNamed && isInTry(call))
    refuse("The code around it may catch the error of a singular matrix.");
  const isBatch = array.shape.length > 2;
  const other = shapeOf(program, use.chain[1]);
  if (
    isBatch &&
    (uses.length > 1 || use.factor !== use.chain[0] || other?.shape.length !== array.shape.length)
  )
    refuse("A stack of matrices is multiplied in a way that solve does not follow.");
  const draft = new Draft(use.root);
  const home = (calledName(call) ?? refuse(`${callee} has another name.`)).replace(/\.\w+$/, "");
  const solve: Solver = (b, isTransposed) => {
    const a = isTransposed ? transposed(codeOf(matrix)) : codeOf(matrix);
    if (callee === "pinv")
      return `${draft.library("numpy.linalg.lstsq")}(${a}, ${b}, rcond=None)[0]`;
    return `${draft.library(`${home}.${array.kind === "sparse" ? "spsolve" : "solve"}`)}(${a}, ${b})`;
  };
  for (const each of uses) draft.add(replaceExpression(each.root, solved(program, each, solve)));
  if (isNamed) draft.add(removeInlined(uses.map(({ node }) => node)));
  return draft.rewrite("Solve the system, without the inverse");
}

export function solveByFactors(program: Program, factoring: Factoring, uses: Use[]): Rewrite {
  const { call, callee, matrix, array } = factoring;
  const holder = holderOf(call);
  if (!is(holder, "Name", "Attribute") || callee !== "inv" || array.shape.length > 2)
    refuse("The inverse is not that of one square matrix, kept under one name.");
  if (!program.hasPackage("scipy") || array.kind === "tensor")
    refuse("Keeping the factors needs SciPy, and a NumPy matrix.");
  if (isInTry(call)) refuse("The code around it may catch the error of a singular matrix.");
  const module = moduleOf(call);
  const attributes = descendants(module, "Attribute");
  const isOnlySource = is(holder, "Name")
    ? uses.every(({ node }) => valueOf(node) === call)
    : uses.every(({ node }) => moduleOf(node) === module) &&
      attributes.filter(({ attr, ctx }) => attr === holder.attr && ctx !== "load").length === 1;
  if (!isOnlySource) refuse(`\`${dottedName(holder)}\` is also set or read elsewhere.`);

  const draft = new Draft(
    [call, ...uses.map(({ root }) => root)].reduce((a, b) => (b.from < a.from ? b : a)),
  );
  let name = draft.fresh("factors");
  while (attributes.some(({ attr }) => attr === name)) name = draft.fresh("factors");
  const renamed = (node: Expression): string =>
    is(node, "Attribute") ? `${operand(node.value, ".")}.${name}` : name;
  const factors =
    array.kind === "sparse"
      ? `${draft.library("scipy.sparse.linalg.splu")}(${operand(matrix, ".")}.tocsc())`
      : `${draft.library("scipy.linalg.lu_factor")}(${codeOf(matrix)})`;
  draft.add(replaceExpression(holder, renamed(holder)), replaceExpression(call, factors));
  for (const use of uses) {
    const solve: Solver = (b, isTransposed) =>
      array.kind === "sparse"
        ? `${renamed(use.node)}.solve(${b}${isTransposed ? ', "T"' : ""})`
        : `${draft.library("scipy.linalg.lu_solve")}(${renamed(use.node)}, ${b}${isTransposed ? ", trans=1" : ""})`;
    draft.add(replaceExpression(use.root, solved(program, use, solve)));
  }
  return draft.rewrite("Factor the matrix, and solve with its factors");
}
