/** Rewrites for a matrix that is factored again and again. */
import { arrayCallOf, stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { codeOf, insertBefore } from "../../syntax/edit";
import { effectsOf, whyVaries } from "../../syntax/effects";
import { calledName } from "../../syntax/imports";
import { readersOf, targetOf } from "../../syntax/inline";
import { enclosingFunction, is, moduleOf, numberOf, statementOf } from "../../syntax/query";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { isInTry, isSkippable, loopsToLeave } from "../sites";
import type { Factoring } from "./factoring";

/** A call, cut into the part that depends on the matrix alone and the rest. */
interface Parts {
  name: string;
  replaces: Expression;
  factor(matrix: string, library: (name: string) => string): string;
  use(factors: string, draft: Draft): string;
}

function isOnlyRead(program: Program, node: Expression): boolean {
  const target = targetOf(node.parent);
  if (target) {
    const scope = (enclosingFunction(node) ?? moduleOf(node)).body;
    const isChanged = effectsOf(scope, program.knowledge).mutates.has(target.id);
    return !isChanged && readersOf(target).every((use) => isOnlyRead(program, use as Expression));
  }
  const { parent } = node;
  if (is(parent, "Attribute") && parent.attr === "T") return isOnlyRead(program, parent);
  if (is(parent, "Attribute")) return /^(?:dot|solve|shape)$/.test(parent.attr);
  if (is(parent, "Call"))
    return parent.func === node || /^(?:numpy|scipy)\./.test(calledName(parent) ?? "");
  return is(parent, "BinOp", "UnaryOp");
}

/** Of `lstsq(…)[0]` or `x, *_ = lstsq(…)`, where only the solution is wanted. */
function leastSquares({ call }: Factoring, b: string): Parts {
  const { parent } = call;
  const [target] = is(parent, "Assign") ? parent.targets : [];
  const isUnread = (node: Node): boolean =>
    is(node, "Starred") ? isUnread(node.value) : is(node, "Name") && readersOf(node).length === 0;
  const isUnpacked = is(target, "Tuple") && target.elts.slice(1).every(isUnread);
  if (!isUnpacked && !(is(parent, "Subscript") && numberOf(parent.slice) === 0))
    refuse("More than the solution of lstsq is used.");
  return {
    name: "pseudoinverse",
    replaces: isUnpacked ? call : (parent as Expression),
    factor: (matrix, library) => `${library("scipy.linalg.pinv")}(${matrix})`,
    use(factors, draft) {
      if (isUnpacked) draft.add(replaceExpression(target, codeOf(target.elts[0])));
      return `${factors} @ ${operand(b, "@")}`;
    },
  };
}

function partsOf(program: Program, factoring: Factoring): Parts {
  const { call, callee, array } = factoring;
  if (isInTry(call)) refuse("The code around it may catch the error of a singular matrix.");
  if (!/solve|lstsq/.test(callee)) {
    const options = [...call.args.slice(1), ...call.keywords];
    if (!isOnlyRead(program, call)) refuse("The result may be changed, so it cannot be shared.");
    if (options.some((each) => !is(is(each, "keyword") ? each.value : each, "Constant")))
      refuse(`The options of ${callee} may vary.`);
    const rest = options.map((each) => `, ${codeOf(each)}`).join("");
    return {
      name: callee.endsWith("inv") ? "inverse" : "factors",
      replaces: call,
      factor: (matrix, library) =>
        `${library(calledName(call) ?? refuse(`${callee} has another name.`))}(${matrix}${rest})`,
      use: (factors) => factors,
    };
  }
  const isHarmless = ({ arg, value }: (typeof call.keywords)[number]): boolean =>
    arg === "check_finite" || (is(value, "Constant") && value.type === "None");
  const isPositive = call.keywords.some(({ value }) => stringOf(value) === "pos");
  if (
    call.args.length !== 2 ||
    call.keywords.filter((it) => !isHarmless(it)).length > Number(isPositive)
  )
    refuse(`${callee} is given options that its factors would not follow.`);
  if (!program.hasPackage("scipy")) refuse("Keeping the factors needs SciPy.");
  if (array.shape.length > 2 || array.kind === "tensor") refuse("It is not one NumPy matrix.");
  const b = codeOf(arrayCallOf(call)?.args[1] ?? call.args[1]);
  if (callee === "lstsq") return leastSquares(factoring, b);
  if (callee === "spsolve")
    return {
      name: "factors",
      replaces: call,
      factor: (matrix, library) =>
        `${library("scipy.sparse.linalg.splu")}(${operand(matrix, ".")}.tocsc())`,
      use: (factors) => `${factors}.solve(${b})`,
    };
  const method = isPositive ? "cho" : "lu";
  return {
    name: "factors",
    replaces: call,
    factor: (matrix, library) => `${library(`scipy.linalg.${method}_factor`)}(${matrix})`,
    use: (factors, draft) => `${draft.library(`scipy.linalg.${method}_solve`)}(${factors}, ${b})`,
  };
}

export function factorBeforeLoop(program: Program, factorings: Factoring[]): Rewrite | null {
  const draft = new Draft(factorings[0].call);
  for (const factoring of factorings) {
    const { call, matrix } = factoring;
    const parts = partsOf(program, factoring);
    const loop = loopsToLeave(
      call,
      (each) => !whyVaries(matrix, each, program.knowledge) && !isSkippable(call, each),
    ).at(-1);
    if (!loop) return null;
    const code = parts.factor(codeOf(matrix), (name) => draft.library(name, loop));
    const name = draft.once(`${loop.from} ${code}`, parts.name, (own) =>
      draft.add(insertBefore(statementOf(loop), `${own} = ${code}`)),
    );
    draft.add(replaceExpression(parts.replaces, parts.use(name, draft)));
  }
  return draft.rewrite("Factor the matrix once, before the loop");
}

/** Comparing the matrix with the last one costs far less than factoring it. */
export function keepLastFactors(program: Program, factorings: Factoring[]): Rewrite {
  const draft = new Draft(factorings[0].call);
  for (const factoring of factorings) {
    const { call, matrix, array } = factoring;
    if (array.kind === "tensor") refuse("The matrix is a tensor.");
    const parts = partsOf(program, factoring);
    const define = (name: string, library: (name: string) => string): string => {
      const differs =
        array.kind === "sparse"
          ? "last[0].shape != matrix.shape or (last[0] != matrix).nnz"
          : `not ${library("numpy.array_equal")}(last[0], matrix)`;
      return `def ${name}(matrix):
\t"""Does the work again only if the matrix has changed since the last call."""
\tlast = getattr(${name}, "last", None)
\tif last is None or ${differs}:
\t\tlast = ${name}.last = matrix.copy(), ${parts.factor("matrix", library)}
\treturn last[1]`;
    };
    const helper = draft.helper(`${parts.name}_of`, define, `${call.from}`);
    draft.add(replaceExpression(parts.replaces, parts.use(`${helper}(${codeOf(matrix)})`, draft)));
  }
  return draft.rewrite("Keep the factors for as long as the matrix is unchanged");
}
