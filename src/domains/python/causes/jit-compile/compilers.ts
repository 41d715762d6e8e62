/** The decorators and calls by which Numba is given a function. */
import { withKeywords } from "../../syntax/arguments";
import type { Edit } from "../../syntax/edit";
import { fullName } from "../../syntax/imports";
import { argumentOf, is } from "../../syntax/query";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, FunctionDef } from "../../syntax/tree";

/** As in "njit", for `njit` and for `njit(…)` too. */
export function compilerNamed(node: Expression): string | undefined {
  const name = fullName(is(node, "Call") ? node.func : node) ?? "";
  return /^numba\.(n?jit|vectorize|guvectorize|cfunc)$/.exec(name)?.[1];
}

export const compilerOf = ({ decorators }: FunctionDef): Expression | undefined =>
  decorators.find(compilerNamed);

export function withOption(compiler: Expression, option: string): Edit[] {
  if (!is(compiler, "Call"))
    return [{ from: compiler.to, to: compiler.to, text: `(${option}=True)` }];
  const given = argumentOf(compiler, null, option);
  return given ? [replaceExpression(given, "True")] : withKeywords(compiler, { [option]: "True" });
}
