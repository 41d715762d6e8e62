/** Expressions put inside others, with parentheses only where precedence needs them. */
import { codeOf, fitted, type Edit } from "./edit";
import { parseExpression } from "./module";
import { is, isExpression } from "./query";
import { PRECEDENCE, type Expression, type Node } from "./tree";

function precedenceOf(node: Expression): number {
  if (node.parens) return PRECEDENCE["."];
  switch (node.kind) {
    case "BinOp":
    case "BoolOp":
      return PRECEDENCE[node.op];
    case "UnaryOp":
      return PRECEDENCE[node.op === "not" ? "not" : "~"];
    case "Compare":
      return PRECEDENCE["=="];
    case "IfExp":
      return PRECEDENCE.if;
    case "Lambda":
      return PRECEDENCE.lambda;
    case "Await":
      return PRECEDENCE.await;
    case "Yield":
    case "YieldFrom":
      return PRECEDENCE.yield;
    case "Tuple": {
      const [first] = node.elts;
      return PRECEDENCE[first && (first.parens ?? first).from === node.from ? "," : "."];
    }
    default:
      return PRECEDENCE["."];
  }
}

/** The loosest form that can stand in a node's place without parentheses. */
function demandOn(node: Expression): number {
  const parent = node.parent!;
  switch (parent.kind) {
    case "BinOp":
      return demandOf(parent.op, node === parent.left ? "left" : "right");
    case "BoolOp":
    case "Compare":
      return PRECEDENCE[parent.kind === "BoolOp" ? parent.op : "=="] + 1;
    case "UnaryOp":
      return PRECEDENCE[parent.op === "not" ? "not" : "~"];
    case "Await":
    case "Attribute":
      return PRECEDENCE["."];
    case "Call":
      return PRECEDENCE[node === parent.func ? "." : "lambda"];
    case "Subscript":
      return PRECEDENCE[node === parent.value ? "." : ","];
    case "IfExp":
      return PRECEDENCE[node === parent.orelse ? "lambda" : "or"];
    case "comprehension":
      return PRECEDENCE[node === parent.target ? "," : "or"];
    case "Starred":
    case "Dict":
      return is(parent, "Dict") && parent.keys[parent.values.indexOf(node)] !== null
        ? PRECEDENCE.lambda
        : PRECEDENCE["|"];
    case "FormattedValue":
      return PRECEDENCE.or;
    default:
      return PRECEDENCE[
        is(parent, "Assign", "AugAssign", "Return", "Expr", "For") ? "," : "lambda"
      ];
  }
}

type Form = keyof typeof PRECEDENCE;

function demandOf(op: Form, side: "left" | "right"): number {
  if (op === "**") return PRECEDENCE[side === "left" ? "await" : "~"];
  if (op === "." || op === "not" || op === "~") return PRECEDENCE[op];
  if (op === ",") return PRECEDENCE.lambda;
  return PRECEDENCE[op] + (side === "left" && op !== "==" && op !== "if" ? 0 : 1);
}

function wrapped(code: string, demand: number): string {
  const node = parseExpression(code);
  // A slice is no expression by itself, and cannot be put in parentheses.
  if (!node) return parseExpression(`(${code})`) ? `(${code})` : code;
  const isDigits = demand === PRECEDENCE["."] && /^[\d_]+$/.test(code);
  return isDigits || precedenceOf(node) < demand ? `(${code})` : code;
}

/**
 * Code that can stand on one side of an operator. "." stands also for indexing and calling, "," for
 * being an argument, "==" for any comparison, and "~" for any sign.
 */
export const operand = (
  value: Expression | string,
  op: Form,
  side: "left" | "right" = "right",
): string => wrapped(typeof value === "string" ? value : codeOf(value), demandOf(op, side));

export function replaceExpression(node: Expression, code: string): Edit {
  const { from, to, parent } = node;
  // A call's parentheses are also those of a generator that is its only argument.
  const ownsCall = is(parent, "Call") && node.kind === "GeneratorExp" && to === parent.to;
  const text = node.parens ? code : wrapped(code, demandOn(node));
  return { from, to, text: fitted(ownsCall ? `(${text})` : text, node) };
}

/** The edits that replace each outermost expression for which `replacement` gives code. */
export function substitutions(
  region: Node | readonly Node[],
  replacement: (node: Expression) => string | null | undefined,
): Edit[] {
  return [region].flat().flatMap((node) => {
    const code = isExpression(node) ? replacement(node) : null;
    return code
      ? replaceExpression(node as Expression, code)
      : substitutions(node.children, replacement);
  });
}

/** An expression's code with those replacements made. */
export const substitute = (
  node: Expression,
  replacement: (node: Expression) => string | null | undefined,
): string => replacement(node) || codeOf(node, substitutions(node.children, replacement));
