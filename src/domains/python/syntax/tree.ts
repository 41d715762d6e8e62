/** Python's syntax tree, shaped and named like its `ast` module's. */

/** Offsets into the file's text, in UTF-16 units. */
export interface Span {
  from: number;
  to: number;
}

interface Base extends Span {
  line: number;
  endLine: number;
  parent: Node | null;
  /** In the order of the text. */
  children: Node[];
  /** The outermost of the parentheses that only group it, and that its own span leaves out. */
  parens?: Span;
}

type Context = "load" | "store" | "del";
// prettier-ignore
export type Operator = "+" | "-" | "*" | "/" | "//" | "%" | "@" | "**" | "<<" | ">>" | "&" | "|" | "^";
export type Comparison = "<" | "<=" | ">" | ">=" | "==" | "!=" | "in" | "not in" | "is" | "is not";

interface ExpressionFields {
  BoolOp: { op: "and" | "or"; values: Expression[] };
  NamedExpr: { target: Expression; value: Expression };
  BinOp: { left: Expression; op: Operator; right: Expression };
  UnaryOp: { op: "not" | "+" | "-" | "~"; operand: Expression };
  Lambda: { args: Arg[]; body: Expression };
  IfExp: { test: Expression; body: Expression; orelse: Expression };
  /** The key of `**more` is null. */
  Dict: { keys: (Expression | null)[]; values: Expression[] };
  Set: { elts: Expression[] };
  ListComp: { elt: Expression; generators: Generator[] };
  SetComp: { elt: Expression; generators: Generator[] };
  GeneratorExp: { elt: Expression; generators: Generator[] };
  DictComp: { key: Expression; value: Expression; generators: Generator[] };
  Await: { value: Expression };
  Yield: { value: Expression | null };
  YieldFrom: { value: Expression };
  Compare: { left: Expression; ops: Comparison[]; comparators: Expression[] };
  Call: { func: Expression; args: Expression[]; keywords: NodeOf<"keyword">[] };
  /** An f-string's fields, without the text between them. */
  JoinedStr: { values: NodeOf<"FormattedValue">[] };
  FormattedValue: { value: Expression; formatSpec: NodeOf<"FormattedValue">[] };
  /** An integer past 2^53 is rounded, and a complex number is its imaginary part. */
  Constant: {
    type: "int" | "float" | "complex" | "str" | "bytes" | "bool" | "None" | "Ellipsis";
    value: number | string | boolean | null;
  };
  Attribute: { value: Expression; attr: string; ctx: Context };
  Subscript: { value: Expression; slice: Expression; ctx: Context };
  Starred: { value: Expression; ctx: Context };
  Name: { id: string; ctx: Context };
  List: { elts: Expression[]; ctx: Context };
  Tuple: { elts: Expression[]; ctx: Context };
  Slice: { lower: Expression | null; upper: Expression | null; step: Expression | null };
}

interface Blocks {
  body: Statement[];
  orelse: Statement[];
}

/** Unlike in `ast`, a definition begins at its first decorator. */
interface Decorated {
  name: string;
  decorators: Expression[];
  body: Statement[];
}

interface StatementFields {
  FunctionDef: Decorated & { args: Arg[]; returns: Expression | null; isAsync: boolean };
  ClassDef: Decorated & { bases: Expression[]; keywords: NodeOf<"keyword">[] };
  Return: { value: Expression | null };
  Delete: { targets: Expression[] };
  Assign: { targets: Expression[]; value: Expression };
  AugAssign: { target: Expression; op: Operator; value: Expression };
  AnnAssign: { target: Expression; annotation: Expression; value: Expression | null };
  For: Blocks & { target: Expression; iter: Expression; isAsync: boolean };
  While: Blocks & { test: Expression };
  /** An `elif` is the only statement of the `orelse` before it. */
  If: Blocks & { test: Expression; isElif: boolean };
  With: { items: NodeOf<"withitem">[]; body: Statement[]; isAsync: boolean };
  Raise: { exc: Expression | null; cause: Expression | null };
  Try: Blocks & { handlers: NodeOf<"ExceptHandler">[]; finalbody: Statement[] };
  Assert: { test: Expression; msg: Expression | null };
  Import: { names: NodeOf<"alias">[] };
  /** `module` keeps the dots of a relative import. */
  ImportFrom: { module: string; names: NodeOf<"alias">[] };
  Global: { names: string[] };
  Nonlocal: { names: string[] };
  Expr: { value: Expression };
  Pass: object;
  Break: object;
  Continue: object;
  /** A `match`, or syntax that is not known. It may do anything, and `binds` some of its `words`. */
  Opaque: { bodies: Statement[][]; words: string[]; binds: string[] };
}

interface Fields extends ExpressionFields, StatementFields {
  Module: { file: string; text: string; body: Statement[]; comments: Span[] };
  /** A parameter. */
  arg: {
    name: string;
    takes: "position" | "keyword" | "*" | "**";
    annotation: Expression | null;
    default: Expression | null;
  };
  /** The `arg` of `**more` is null. */
  keyword: { arg: string | null; value: Expression };
  alias: { name: string; asname: string | null };
  withitem: { contextExpr: Expression; optionalVars: Expression | null };
  comprehension: { target: Expression; iter: Expression; ifs: Expression[]; isAsync: boolean };
  ExceptHandler: { type: Expression | null; name: string | null; body: Statement[] };
}

export type Kind = keyof Fields;
export type NodeOf<K extends Kind> = { [Each in K]: { kind: Each } & Base & Fields[Each] }[K];
export type Node = NodeOf<Kind>;
export type Expression = NodeOf<keyof ExpressionFields>;
export type Statement = NodeOf<keyof StatementFields>;

export type Module = NodeOf<"Module">;
export type FunctionDef = NodeOf<"FunctionDef">;
export type Call = NodeOf<"Call">;
export type Name = NodeOf<"Name">;
export type Arg = NodeOf<"arg">;
export type Generator = NodeOf<"comprehension">;
export type Comprehension = NodeOf<"ListComp" | "SetComp" | "DictComp" | "GeneratorExp">;
export type Loop = NodeOf<"For" | "While"> | Comprehension;

/** Its lines, parent and children are filled in once the whole tree stands. */
export function make<K extends Kind>(kind: K, { from, to }: Span, fields: Fields[K]): NodeOf<K> {
  const base: Base = { from, to, line: 0, endLine: 0, parent: null, children: [] };
  return { kind, ...base, ...fields } as NodeOf<K>;
}

const BASE = new Set(["from", "to", "line", "endLine", "parent", "children", "parens"]);

/** The values of what a node has beyond its place in the file, its kind first. */
export const fieldsOf = (node: Node): unknown[] =>
  Object.entries(node).flatMap(([key, value]) => (BASE.has(key) ? [] : [value]));

export const isNode = (value: unknown): value is Node =>
  typeof value === "object" && value !== null && "kind" in value;

export const spanning = (first: Span, last: Span): Span => ({ from: first.from, to: last.to });

/** How tightly each form binds. */
// prettier-ignore
export const PRECEDENCE = {
  yield: 0, ",": 1, ":=": 2, lambda: 3, if: 4, or: 5, and: 6, not: 7, "==": 8,
  "|": 9, "^": 10, "&": 11, "<<": 12, ">>": 12, "+": 13, "-": 13,
  "*": 14, "/": 14, "//": 14, "%": 14, "@": 14, "~": 15, "**": 16, await: 17, ".": 18,
};
