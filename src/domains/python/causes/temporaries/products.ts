/** Chains of matrix products that compute far more than is kept. */
import { arrayCallOf, productOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { shapeOf, sizeOf } from "../../program/shapes";
import type { Rewrite } from "../../rewrite";
import { codeOf } from "../../syntax/edit";
import { inlined, readersOf, removeInlined, targetOf } from "../../syntax/inline";
import { blockOf, is, statementOf } from "../../syntax/query";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { Draft } from "../draft";
import { chainOf, cheapest, cutsOf, inBestOrder, MOST_FACTORS } from "../product-order";
import type { Factor } from "../product-order";

export interface Detour {
  form: "diagonal" | "trace" | "scaling" | "order";
  root: Expression;
  /** The largest array that it could do without. */
  needless: Expression;
  absorbed: Node[];
  /** Multiplications, as written and at best. */
  written: number;
  needed: number;
  code(draft: Draft): string;
}

const LEAST_EXCESS = 2.5;
const LEAST_MULTIPLICATIONS = 2e5;

/** Merges each diagonal matrix, given as its vector, into the smaller of its neighbours. */
function scaled(factors: Factor[], isDiagonal: boolean[]): Factor[] | null {
  const at = isDiagonal.indexOf(true);
  if (at < 0) return factors;
  const [to] = [at + 1, at - 1]
    .filter((each) => each in factors && !isDiagonal[each])
    .toSorted((a, b) => sizeOf(factors[a]) - sizeOf(factors[b]));
  if (to === undefined) return null;
  const [vector, { code, shape, cost }] = [factors[at].code, factors[to]];
  const weights = to > at && shape.length === 2 ? `${operand(vector, ".")}[:, None]` : vector;
  const [a, b] = to > at ? [weights, code] : [code, weights];
  const merged = `(${operand(a, "*", "left")} * ${operand(b, "*")})`;
  return scaled(
    factors.with(to, { code: merged, shape, cost: cost + sizeOf({ shape }) }).toSpliced(at, 1),
    isDiagonal.toSpliced(at, 1),
  );
}

export function detourAt(program: Program, root: Expression): Detour | null {
  const shape = (node: Expression): number[] => shapeOf(program, node)?.shape ?? [NaN];
  const opened = new Map<Expression, Expression>();
  const vectorOf = (node: Expression): Expression | null => {
    const { name, args = [] } = arrayCallOf(node) ?? {};
    const array = name === "diag" && args.length === 1 && shapeOf(program, args[0]);
    return array && array.kind === "array" && array.shape.length === 1 ? args[0] : null;
  };
  function expand(node: Expression): Expression {
    const value = is(node, "Name") && inlined(node, program.knowledge, root);
    if (!value) return node;
    const isOwn =
      readersOf(targetOf(value.parent)!).length === 1 &&
      blockOf(statementOf(value)).includes(statementOf(root));
    if (vectorOf(value) || (isOwn && productOf(value))) opened.set(node, value);
    return opened.get(node) ?? node;
  }

  const taken = arrayCallOf(root);
  const takes = taken?.args.length === 1 && /^(?:diag|diagonal|trace)$/.test(taken.name);
  if (takes ? taken.call.keywords.length > 0 : !productOf(root)) return null;
  const product = takes ? taken.args[0] : root;
  const chain = chainOf(program, product, expand);
  const isDense = (node: Expression): boolean => {
    const { kind, dtype = "" } = shapeOf(program, node) ?? {};
    return kind === "array" && dtype !== "bool";
  };
  if (chain.length < 2 || chain.length > MOST_FACTORS || !chain.every(isDense)) return null;
  if (takes && shape(product)[0] !== shape(product)[1]) return null;

  const [made, absorbed] = [[] as Expression[], [] as Node[]];
  const vectors = chain.map((each) => vectorOf(expand(each)));
  function costAsWritten(node: Expression): number {
    const isFactor = chain.includes(node);
    if (isFactor && !vectors[chain.indexOf(node)]) return 0;
    if (opened.has(node)) absorbed.push(node);
    if (node !== root) made.push(node);
    if (isFactor) return sizeOf({ shape: shape(node) });
    const [a, b] = productOf(expand(node))!;
    return costAsWritten(a) + costAsWritten(b) + sizeOf({ shape: shape(node) }) * shape(b)[0];
  }
  const written = costAsWritten(product);
  const factors = scaled(
    chain.map((each, at) => ({ code: codeOf(vectors[at] ?? each), shape: shape(each), cost: 0 })),
    vectors.map((each) => each !== null),
  );
  if (!factors || (takes && factors.length < 2)) return null;

  const form = takes && (taken.name === "trace" ? "trace" : "diagonal");
  const pair = ([a, b]: [Factor, Factor]): Factor => ({
    code: `"ij,ji->${form === "trace" ? "" : "i"}", ${a.code}, ${b.code}`,
    shape: [],
    cost: a.cost + b.cost + sizeOf(a),
  });
  const best = form ? cheapest(cutsOf(factors).map(pair)) : inBestOrder(factors);
  if (!(written >= LEAST_MULTIPLICATIONS && written >= (form ? 1.5 : LEAST_EXCESS) * best.cost))
    return null;
  const diagonal = chain.find((_, at) => vectors[at]);
  const largest = made.toSorted(
    (a, b) => sizeOf({ shape: shape(b) }) - sizeOf({ shape: shape(a) }),
  );
  return {
    form: form || (diagonal ? "scaling" : "order"),
    root,
    needless: form ? product : (diagonal ?? largest[0]),
    absorbed,
    written,
    needed: best.cost,
    code: (draft) => (form ? `${draft.library("numpy.einsum")}(${best.code})` : best.code),
  };
}

export function shorten(detours: Detour[]): Rewrite {
  const draft = new Draft(detours[0].root);
  for (const each of detours) draft.add(replaceExpression(each.root, each.code(draft)));
  draft.add(removeInlined(detours.flatMap(({ absorbed }) => absorbed)));
  return draft.rewrite("Multiply only what the result needs");
}
