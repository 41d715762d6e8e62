/** Finding nodes, and reading their shapes. */
import { repr } from "./literals";
import { fieldsOf, isNode } from "./tree";
import type { Call, Comprehension, Expression, FunctionDef, Kind, Loop } from "./tree";
import type { Module, Node, NodeOf, Span, Statement } from "./tree";

/** A node, or some nodes such as a block's statements. */
export type Region = Node | readonly Node[];

export const nodesOf = (region: Region): readonly Node[] => ("kind" in region ? [region] : region);

export const is = <K extends Kind>(
  node: Node | null | undefined,
  ...kinds: K[]
): node is Extract<Node, { kind: K }> => !!node && (kinds as Kind[]).includes(node.kind);

export const isComprehension = (node: Node | null): node is Comprehension =>
  is(node, "ListComp", "SetComp", "DictComp", "GeneratorExp");

const STATEMENT =
  /^(?:\w+Def|Return|Delete|\w*Assign|For|While|If|With|Raise|Try|Assert|Import\w*|Global|Nonlocal|Expr|Pass|Break|Continue|Opaque)$/;

export const isStatement = (node: Node): node is Statement => STATEMENT.test(node.kind);

export const isExpression = (node: Node): node is Expression =>
  !isStatement(node) && !/^(?:[a-z]|Module|ExceptHandler)/.test(node.kind);

/** The region's own nodes and all below them, in the order of the text: those of some kinds, or all. */
export function descendants<K extends Kind = Kind>(
  region: Region,
  ...kinds: K[]
): Extract<Node, { kind: K }>[] {
  const found: Node[] = [];
  const visit = (node: Node): void => {
    if (kinds.length === 0 || is(node, ...kinds)) found.push(node);
    (node as Node).children.forEach(visit);
  };
  nodesOf(region).forEach(visit);
  return found as Extract<Node, { kind: K }>[];
}

/** The nearest first, without the node itself. */
export function ancestors(node: Node): Node[] {
  const found = [];
  for (let above = node.parent; above; above = above.parent) found.push(above);
  return found;
}

export const contains = (outer: Span | readonly Span[], inner: Span): boolean =>
  [outer].flat().some(({ from, to }) => from <= inner.from && inner.to <= to);

export const moduleOf = (node: Node): Module =>
  node.parent ? moduleOf(node.parent) : (node as Module);

/** As it stands in the file. To move it elsewhere, use `codeOf`. */
export const textOf = (node: Node): string => moduleOf(node).text.slice(node.from, node.to);

/** The node itself, if it is a statement. */
export const statementOf = (node: Node): Statement => [node, ...ancestors(node)].find(isStatement)!;

/** The statements among which one stands, itself included. */
export function blockOf(statement: Statement): Statement[] {
  const parent = statement.parent!;
  const blocks = parent.kind === "Opaque" ? parent.bodies : fieldsOf(parent);
  return blocks.find((block) => Array.isArray(block) && block.includes(statement)) as Statement[];
}

/** The innermost statement that covers a line. Of `a; b` it is `a`, and of `if a: b` it is `b`. */
export function statementAt(module: Module, line: number): Statement | null {
  let found: Statement | null = null;
  for (let node: Node | undefined = module; node;) {
    if (isStatement(node)) found = node;
    node = node.children.findLast(
      (child, at, all) =>
        child.line <= line &&
        line <= child.endLine &&
        !(at > 0 && isStatement(all[at - 1]) && all[at - 1].endLine === line),
    );
  }
  return found;
}

/** The function that begins at a line: at its first decorator, if it has one. */
export const functionAt = (module: Module, line: number): FunctionDef | null =>
  descendants(module, "FunctionDef").find((each) => each.line === line) ?? null;

/** The innermost node that covers one of the recorder's spots, whose columns count UTF-8 bytes. */
export function nodeAt(
  module: Module,
  line: number,
  spot: { column: number; endLine: number; endColumn: number },
): Node | null {
  const lines = module.text.split(/(?<=\n|\r(?!\n))/);
  if (line < 1 || spot.endLine < line || spot.endLine > lines.length) return null;
  const offset = (row: number, column: number): number => {
    const mark = row === 1 && module.text[0] === "\ufeff" ? 1 : 0;
    const bytes = new TextEncoder().encode(lines[row - 1].slice(mark)).subarray(0, column);
    return lines.slice(0, row - 1).join("").length + mark + new TextDecoder().decode(bytes).length;
  };
  const span = { from: offset(line, spot.column), to: offset(spot.endLine, spot.endColumn) };
  const inner = (node: Node): Node | null => {
    const child = node.children.find((each) => contains(each, span));
    return child ? (inner(child) ?? child) : null;
  };
  return inner(module);
}

/** The function in whose body the node is. Lambdas do not count. */
export const enclosingFunction = (node: Node): FunctionDef | null =>
  ancestors(node).find(
    (each): each is FunctionDef => is(each, "FunctionDef") && contains(each.body, node),
  ) ?? null;

export const enclosingClass = (node: Node): NodeOf<"ClassDef"> | null =>
  ancestors(node).find((each) => is(each, "ClassDef")) ?? null;

/** What runs in each trip: not a `for`'s iterable, nor an `else`. */
export function repeatedPart(loop: Loop): Node[] {
  if (loop.kind === "For") return [loop.target, ...loop.body];
  if (loop.kind === "While") return [loop.test, ...loop.body];
  const [first] = loop.generators;
  return [first.target, ...first.ifs, ...loop.children.filter((child) => child !== first)];
}

/** The loops and comprehensions of its own function that repeat a node, the innermost first. */
export function enclosingLoops(node: Node): Loop[] {
  const loops: Loop[] = [];
  for (const above of ancestors(node)) {
    if (is(above, "FunctionDef", "Lambda") && contains(above.body, node)) break;
    const isLoop = is(above, "For", "While") || isComprehension(above);
    if (isLoop && contains(repeatedPart(above), node)) loops.push(above);
  }
  return loops;
}

/** Whether two nodes say the same, whatever their spacing, parentheses, and being read or written. */
export function same(a: Node, b: Node): boolean {
  const equal = (x: unknown, y: unknown): boolean => {
    if (isNode(x) && isNode(y)) return same(x, y);
    if (!Array.isArray(x) || !Array.isArray(y)) return x === y;
    return x.length === y.length && x.every((each, at) => equal(each, y[at]));
  };
  const isRounded = a.kind === "Constant" && a.type === "int" && !Number.isSafeInteger(a.value);
  if (isRounded || is(a, "JoinedStr", "Opaque")) return textOf(a) === textOf(b);
  const meaning = (node: Node): unknown[] =>
    fieldsOf("ctx" in node ? { ...node, ctx: "load" } : node);
  return equal(meaning(a), meaning(b));
}

/** As in "rows" or "self.rows". */
export function dottedName(node: Node): string | null {
  if (node.kind === "Name") return node.id;
  if (node.kind !== "Attribute") return null;
  const owner = dottedName(node.value);
  return owner && `${owner}.${node.attr}`;
}

/** The value of a literal such as `3`, `-1` or `0.5`. */
export function numberOf(node: Node | null): number | null {
  if (is(node, "Constant") && /int|float/.test(node.type)) return node.value as number;
  if (!is(node, "UnaryOp") || node.op !== "-") return null;
  const value = numberOf(node.operand);
  return value && -value;
}

/** Null if it is not given, or a `*` hides its position. */
export function argumentOf(
  call: Call,
  position: number | null,
  keyword?: string,
): Expression | null {
  const byKeyword = call.keywords.find(({ arg }) => arg === keyword);
  if (byKeyword || position === null) return byKeyword?.value ?? null;
  const isHidden = call.args.slice(0, position + 1).some(({ kind }) => kind === "Starred");
  return isHidden ? null : (call.args[position] ?? null);
}

/** The key of an expression in a recorded line's `values`: `self.a`, `rows[i]`, `cfg['k']`. */
export function keyOf(node: Node): string | null {
  if (node.kind === "Name") return node.id;
  if (!is(node, "Attribute", "Subscript")) return null;
  const owner = keyOf(node.value);
  const step = node.kind === "Attribute" ? node.attr : indexKey(node.slice);
  if (owner === null || step === null) return null;
  return node.kind === "Attribute" ? `${owner}.${step}` : `${owner}[${step}]`;
}

function indexKey(index: Expression): string | null {
  if (index.kind === "Name") return index.id;
  if (index.kind === "Constant" && index.type === "str") return repr(index.value as string);
  const digits = index.kind === "UnaryOp" ? index.operand : index;
  const value = is(digits, "Constant") && digits.type === "int" ? numberOf(index) : null;
  return Number.isSafeInteger(value) ? String(value) : null;
}
