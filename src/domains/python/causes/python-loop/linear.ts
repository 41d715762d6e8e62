/** An index as a sum of terms, so that offsets can be added and compared. */
import { is, numberOf } from "../../syntax/query";
import { operand } from "../../syntax/substitute";
import type { Expression } from "../../syntax/tree";

/** Each term's code, and its coefficient, which is never 0. The constant's code is empty. */
export type Linear = ReadonlyMap<string, number>;

export const term = (code: string, coefficient = 1): Linear =>
  new Map(coefficient === 0 ? [] : [[code, coefficient]]);

export const ZERO = term("", 0);

/** `a + times * b` */
export function plus(a: Linear, b: Linear, times = 1): Linear {
  const terms = new Map(a);
  for (const [code, each] of b) terms.set(code, (terms.get(code) ?? 0) + times * each);
  return new Map([...terms].filter(([, coefficient]) => coefficient !== 0));
}

export const symbolsOf = (linear: Linear): [string, number][] =>
  [...linear].filter(([code]) => code !== "");

export const constantOf = (linear: Linear): number | null =>
  symbolsOf(linear).length === 0 ? (linear.get("") ?? 0) : null;

export function linearOf(node: Expression): Linear {
  const number = numberOf(node);
  if (Number.isSafeInteger(number)) return term("", number!);
  if (is(node, "UnaryOp") && node.op === "-") return plus(ZERO, linearOf(node.operand), -1);
  if (is(node, "BinOp")) {
    const [left, right] = [linearOf(node.left), linearOf(node.right)];
    if (node.op === "+" || node.op === "-") return plus(left, right, node.op === "+" ? 1 : -1);
    if (node.op === "*" && constantOf(left) !== null) return plus(ZERO, right, constantOf(left)!);
    if (node.op === "*" && constantOf(right) !== null) return plus(ZERO, left, constantOf(right)!);
  }
  return term(operand(node, "+"));
}

/** With `value` in the place of the variable `name`. */
export function evaluated(linear: Linear, name: string, value: Linear): Linear {
  const coefficient = linear.get(name) ?? 0;
  return plus(plus(linear, term(name), -coefficient), value, coefficient);
}

/** The variables that its terms read. */
export const namesIn = (linear: Linear): string[] =>
  [...linear.keys()].flatMap(
    (code) => code.match(/(?<![.\p{ID_Continue}])[\p{ID_Start}_]\p{ID_Continue}*/gu) ?? [],
  );

export function formatLinear(linear: Linear): string {
  const terms = [...linear].toSorted(
    ([a, first], [b, second]) =>
      Number(first < 0) - Number(second < 0) || Number(a === "") - Number(b === ""),
  );
  const parts = terms.map(([code, coefficient], at) => {
    const size = Math.abs(coefficient);
    const isBare = size === 1 && (at > 0 || coefficient > 0);
    const factor = code && (isBare ? code : operand(code, "*"));
    const text = !code ? size : size === 1 ? factor : `${size} * ${factor}`;
    return at === 0
      ? `${coefficient < 0 ? "-" : ""}${text}`
      : `${coefficient < 0 ? "-" : "+"} ${text}`;
  });
  return parts.join(" ") || "0";
}
