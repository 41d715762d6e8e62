/** From Lezer's pieces to expressions. */
import { numberLiteral, stringLiteral } from "./literals";
import { commaSeparated, identifier, named, split, type Piece } from "./pieces";
import { make, PRECEDENCE, spanning } from "./tree";
import type { Arg, Call, Comparison, Expression, Generator, NodeOf, Operator, Span } from "./tree";

const ctx = "load";
const whole = (pieces: Span[]): Span => spanning(pieces[0], pieces.at(-1)!);
const outer = (node: Expression): Span => node.parens ?? node;

export const optional = (piece: Piece | undefined): Expression | null =>
  piece ? expression(piece) : null;

export function expression(piece: Piece): Expression {
  const { name, parts, text } = piece;
  const inside = parts.slice(1, -1);
  switch (name) {
    case "VariableName":
      if (text === "yield") return make("Yield", piece, { value: null });
      return make("Name", piece, { id: identifier(piece), ctx });
    case "Number":
      return numberLiteral(piece, text);
    case "Boolean":
      return make("Constant", piece, { type: "bool", value: text === "True" });
    case "None":
    case "Ellipsis":
      return make("Constant", piece, { type: name, value: null });
    case "String":
    case "FormatString":
      return strings([piece]);
    case "ContinuedString":
      return strings(parts);
    case "ParenthesizedExpression":
      return Object.assign(item(inside), { parens: spanning(piece, piece) });
    case "TupleExpression":
      return make("Tuple", piece, { elts: items(inside), ctx });
    case "ArrayExpression":
      return make("List", piece, { elts: items(inside), ctx });
    case "SetExpression":
      return make("Set", piece, { elts: items(inside) });
    case "DictionaryExpression": {
      const entries = commaSeparated(inside);
      return make("Dict", piece, {
        keys: entries.map(([key]) => (key.name === "**" ? null : expression(key))),
        values: entries.map((entry) => expression(entry.at(-1)!)),
      });
    }
    case "ComprehensionExpression":
      return make("GeneratorExp", piece, comprehension(inside));
    case "ArrayComprehensionExpression":
      return make("ListComp", piece, comprehension(inside));
    case "SetComprehensionExpression":
      return make("SetComp", piece, comprehension(inside));
    case "DictionaryComprehensionExpression": {
      const { elt: value, generators } = comprehension(inside.slice(2));
      return make("DictComp", piece, { key: expression(inside[0]), value, generators });
    }
    case "CallExpression":
      return make("Call", piece, { func: expression(parts[0]), ...callArguments(parts[1]) });
    case "MemberExpression": {
      const value = expression(parts[0]);
      if (parts[1].name === ".") {
        return make("Attribute", piece, { value, attr: identifier(parts[2]), ctx });
      }
      return make("Subscript", piece, { value, slice: list(parts[1].parts.slice(1, -1)), ctx });
    }
    case "Slice": {
      const [lower, upper, step = null] = split(parts, ":").map(([bound]) => optional(bound));
      return make("Slice", whole(parts), { lower, upper, step });
    }
    case "ConditionalExpression": {
      const [body, test, orelse] = [parts[0], parts[2], parts[4]].map(expression);
      return make("IfExp", piece, { test, body, orelse });
    }
    case "LambdaExpression": {
      const args = parameters(named(parts, "ParamList")?.parts ?? []);
      return make("Lambda", piece, { args, body: expression(parts.at(-1)!) });
    }
    case "NamedExpression":
      return item(parts);
    case "YieldStatement":
    case "YieldExpression":
      if (parts[1].name !== "from") {
        return make("Yield", whole(parts), { value: list(parts.slice(1)) });
      }
      return make("YieldFrom", whole(parts), { value: expression(parts[2]) });
    default:
      if (OPERATIONS.has(name)) return operation(piece);
      throw new SyntaxError("Not an expression");
  }
}

/** `a`, `*a` or `a := b`. */
function item(pieces: Piece[]): Expression {
  const value = expression(pieces.at(-1)!);
  if (pieces.length === 1) return value;
  if (pieces[0].name === "*") return make("Starred", whole(pieces), { value, ctx });
  if (pieces[1].text !== ":=") throw new SyntaxError("Not an expression");
  return make("NamedExpr", whole(pieces), { target: target(expression(pieces[0])), value });
}

export const items = (pieces: Piece[]): Expression[] => commaSeparated(pieces).map(item);

/** One expression, or a tuple without parentheses. */
export const list = (pieces: Piece[]): Expression =>
  named(pieces, ",") ? make("Tuple", whole(pieces), { elts: items(pieces), ctx }) : item(pieces);

/** Marks an expression as assigned to, or deleted. */
export function target(node: Expression, context: "store" | "del" = "store"): Expression {
  if (!("ctx" in node)) throw new SyntaxError("Not a target");
  node.ctx = context;
  if ("elts" in node) for (const element of node.elts) target(element, context);
  if (node.kind === "Starred") target(node.value, context);
  return node;
}

function strings(pieces: Piece[]): Expression {
  if (named(pieces, "FormatString")) {
    return make("JoinedStr", whole(pieces), { values: pieces.flatMap(fields) });
  }
  const texts = pieces.map(({ text }) => text);
  return stringLiteral(whole(pieces), texts);
}

function fields(piece: Piece): NodeOf<"FormattedValue">[] {
  return piece.parts
    .filter(({ name }) => name === "FormatReplacement")
    .map((field) => {
      const value = field.parts.filter(
        ({ name }) => !/^(?:[{}]|Format(?:Spec|SelfDoc|Conversion))$/.test(name),
      );
      const formatSpec = field.parts.filter(({ name }) => name === "FormatSpec").flatMap(fields);
      return make("FormattedValue", field, { value: list(value), formatSpec });
    });
}

function comprehension(pieces: Piece[]): { elt: Expression; generators: Generator[] } {
  const starts = pieces.flatMap(({ name }, at) =>
    name === "async" || (name === "for" && pieces[at - 1].name !== "async") ? [at] : [],
  );
  const generators = starts.map((start, at) => {
    const clause = pieces.slice(start, starts[at + 1]);
    const [head, ...ifs] = split(clause, "if");
    return make("comprehension", whole(clause), { ...forClause(head), ifs: ifs.map(item) });
  });
  return { elt: item(pieces.slice(0, starts[0])), generators };
}

export function forClause(pieces: Piece[]): Pick<Generator, "target" | "iter" | "isAsync"> {
  const isAsync = pieces[0].name === "async";
  const [targets, iter] = split(pieces.slice(isAsync ? 2 : 1), "in");
  return { target: target(list(targets)), iter: list(iter), isAsync };
}

export function callArguments(brackets: Piece | undefined): Pick<Call, "args" | "keywords"> {
  const inside = brackets?.parts.slice(1, -1) ?? [];
  const args: Expression[] = [];
  const keywords: NodeOf<"keyword">[] = [];
  if (named(inside, "for")) args.push(make("GeneratorExp", brackets!, comprehension(inside)));
  else {
    for (const run of commaSeparated(inside)) {
      const arg = run[1]?.text === "=" ? identifier(run[0]) : null;
      if (arg === null && run[0].name !== "**") args.push(item(run));
      else keywords.push(make("keyword", whole(run), { arg, value: expression(run.at(-1)!) }));
    }
  }
  return { args, keywords };
}

export function parameters(pieces: Piece[]): Arg[] {
  let plain: Arg["takes"] = "position";
  return commaSeparated(pieces).flatMap((run) => {
    const takes = run[0].name === "*" || run[0].name === "**" ? run[0].name : plain;
    if (takes === "*") plain = "keyword";
    const name = named(run, "VariableName");
    if (!name) return [];
    return make("arg", whole(run), {
      name: identifier(name),
      takes,
      annotation: optional(named(run, "TypeDef")?.parts.at(-1)),
      default: named(run, "AssignOp") ? expression(run.at(-1)!) : null,
    });
  });
}

const OPERATIONS = new Set(["BinaryExpression", "UnaryExpression", "AwaitExpression"]);
const flatten = (piece: Piece): Piece[] =>
  OPERATIONS.has(piece.name) ? piece.parts.flatMap(flatten) : [piece];

/** Operators are grouped afresh: Lezer binds `not` and `await` too loosely, and chains nothing. */
function operation(piece: Piece): Expression {
  const tokens = flatten(piece);
  let at = 0;
  const binding = (): number =>
    /^(?:CompareOp|in|is|not)$/.test(tokens[at].name)
      ? PRECEDENCE["=="]
      : PRECEDENCE[tokens[at].text as Operator | "and" | "or"];

  function prefixed(): Expression {
    const first = tokens[at++];
    if (!/^(?:ArithOp|BitOp|not|await)$/.test(first.name)) return expression(first);
    const op = first.text as "+" | "-" | "~" | "not" | "await";
    const operand = climb(PRECEDENCE[op === "not" || op === "await" ? op : "~"]);
    const span = spanning(first, outer(operand));
    return op === "await"
      ? make("Await", span, { value: operand })
      : make("UnaryOp", span, { op, operand });
  }

  function climb(least: number): Expression {
    let left = prefixed();
    while (at < tokens.length && binding() >= least) {
      const level = binding();
      let op = tokens[at++].text;
      if (op === "not" || (op === "is" && tokens[at].name === "not")) op += ` ${tokens[at++].text}`;
      left = joined(left, op, climb(op === "**" ? PRECEDENCE["~"] : level + 1), level);
    }
    return left;
  }
  return climb(0);
}

function joined(left: Expression, op: string, right: Expression, level: number): Expression {
  const span = spanning(outer(left), outer(right));
  if (op === "and" || op === "or") {
    const before = left.kind === "BoolOp" && left.op === op && !left.parens ? left.values : [left];
    return make("BoolOp", span, { op, values: [...before, right] });
  }
  if (level !== PRECEDENCE["=="]) return make("BinOp", span, { left, op: op as Operator, right });
  const chain = left.kind === "Compare" && !left.parens ? left : { left, ops: [], comparators: [] };
  return make("Compare", span, {
    left: chain.left,
    ops: [...chain.ops, op as Comparison],
    comparators: [...chain.comparators, right],
  });
}
