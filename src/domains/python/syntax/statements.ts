/** From logical lines to statements. Blocks follow the indentation, and Lezer reads each line. */
import { callArguments, expression, forClause, items, list } from "./expressions";
import { optional, parameters, target } from "./expressions";
import { commaSeparated, identifier, named, parsePiece, split, type Piece } from "./pieces";
import { MAX_NESTING, type LogicalLine, type Scan } from "./scan";
import { make, spanning, type NodeOf, type Operator, type Span, type Statement } from "./tree";

/** A header, up to its colon, and its block. */
interface Clause extends Span {
  keyword: string;
  header: Span;
  body: Statement[];
}

const HEADER =
  /(?:async +)?(if|elif|else|while|for|try|except|finally|with|def|class|match|case)(?![\w\u0080-\uffff])/y;
const SEQUEL = /^(?:elif|else|except|finally)$/;

/** Throws a SyntaxError if the blocks are not Python's. */
export function statementsOf(text: string, { code, lines }: Scan): Statement[] {
  let next = 0;
  const codeOf = ({ from, to }: Span): string => code.slice(from, to);
  const parse = (span: Span, source = codeOf(span)): Piece => {
    const rest = source.trimStart();
    return parsePiece(rest, text, span.from + source.length - rest.length);
  };
  const headerParts = (header: Span): Piece[] =>
    parse(header, `${codeOf(header)}:0`).parts.slice(0, -1);

  function keywordOf(line: LogicalLine, inMatch = false): string {
    HEADER.lastIndex = line.from;
    const keyword = (line.colon !== null && HEADER.exec(code)?.[1]) || "";
    if (keyword === "match") return line.colon === line.to - 1 ? keyword : "";
    return keyword === "case" && !inMatch ? "" : keyword;
  }

  function opaque(span: Span, unread: Span[], bodies: Statement[][]): Statement {
    const source = identifier({ text: unread.map(codeOf).join(";") });
    const names = [...source.matchAll(/(?<![.\p{IDC}])([\p{IDS}_]\p{IDC}*) *([.(["'])?/gu)];
    const binds = names.filter((name) => !name[2]).map((name) => name[1]);
    return make("Opaque", span, { bodies, words: names.map((name) => name[1]), binds });
  }

  function simpleStatements(from: number, { to, semicolons }: LogicalLine): Statement[] {
    return [...semicolons, to].flatMap((end, at) => {
      const source = code.slice(at === 0 ? from : semicolons[at - 1] + 1, end).trimStart();
      if (!source) return [];
      const span = { from: end - source.length, to: end - source.length + source.trimEnd().length };
      return attempt(() => simple(parse(span), span)) ?? opaque(span, [span], []);
    });
  }

  function clause(keyword: string, depth: number): Clause {
    const line = lines[next++];
    const header = { from: line.from, to: line.colon! };
    const body = simpleStatements(header.to + 1, line);
    const inner = body.length === 0 && lines[next]?.indent > line.indent;
    const statements = inner ? block(depth + 1, keyword === "match") : body;
    if (statements.length === 0) throw new SyntaxError("A block is empty");
    return { keyword, header, body: statements, ...spanning(line, statements.at(-1)!) };
  }

  function block(depth: number, inMatch = false): Statement[] {
    if (depth > MAX_NESTING) throw new SyntaxError("Blocks nest too deeply");
    const { indent } = lines[next];
    const continues = (): boolean => lines[next]?.indent === indent;
    const body: Statement[] = [];
    while (continues()) {
      const first = lines[next];
      const decorators: Span[] = [];
      while (code[lines[next].from] === "@" && lines[next + 1]?.indent === indent) {
        decorators.push({ from: lines[next].from + 1, to: lines[next++].to });
      }
      const keyword = keywordOf(lines[next], inMatch);
      if (!keyword) {
        for (const statement of simpleStatements(first.from, lines[next++])) body.push(statement);
        continue;
      }
      const clauses = [clause(keyword, depth)];
      while (continues() && SEQUEL.test(keywordOf(lines[next]))) {
        clauses.push(clause(keywordOf(lines[next]), depth));
      }
      const span = spanning(first, clauses.at(-1)!);
      body.push(attempt(() => compound(span, clauses, decorators)) ?? unknown(span, clauses));
    }
    if (lines[next]?.indent > indent) throw new SyntaxError("A line is indented wrongly");
    return body;
  }

  function unknown(span: Span, clauses: Clause[]): Statement {
    const [{ keyword, header, body }] = clauses;
    if (keyword === "def" || keyword === "class") {
      const node = opaque(span, [span], []) as NodeOf<"Opaque">;
      const name = /(?:def|class) +(\p{IDC}*)/u.exec(codeOf(header))?.[1] ?? "";
      return { ...node, binds: [name] };
    }
    const headers = clauses.map((each) => each.header);
    const bodies = clauses.map((each) => each.body);
    if (keyword !== "match") return opaque(span, headers, bodies);
    const cases = body.filter((each) => each.kind === "Opaque");
    return make("Opaque", span, {
      bodies: cases.flatMap((each) => each.bodies),
      words: [opaque(span, headers, []) as NodeOf<"Opaque">, ...cases].flatMap(
        ({ words }) => words,
      ),
      binds: cases.flatMap(({ binds }) => binds),
    });
  }

  function compound(span: Span, clauses: Clause[], decorated: Span[]): Statement | null {
    const [{ keyword, header, body }] = clauses;
    const bodyOf = (name: string): Statement[] =>
      clauses.find((each) => each.keyword === name)?.body ?? [];
    const orelse = bodyOf("else");
    const isAsync = code.startsWith("async", header.from);
    switch (keyword) {
      case "if":
        return clauses.reduceRight((rest: Statement[], each) => {
          if (each.keyword === "else") return each.body;
          const isElif = each.keyword === "elif";
          const [, test] = headerParts({ ...each.header, from: each.from + (isElif ? 2 : 0) });
          const fields = { test: expression(test), body: each.body, orelse: rest, isElif };
          return [make("If", spanning(each, span), fields)];
        }, [])[0];
      case "while":
        return make("While", span, { test: expression(headerParts(header)[1]), body, orelse });
      case "for":
        return make("For", span, { ...forClause(headerParts(header)), body, orelse });
      case "with":
        return make("With", span, { items: withItems(header), body, isAsync });
      case "try": {
        const handlers = clauses.filter((each) => each.keyword === "except").map(handler);
        return make("Try", span, { body, handlers, orelse, finalbody: bodyOf("finally") });
      }
      case "def":
      case "class": {
        const parts = headerParts(header);
        const name = identifier(named(parts, "VariableName")!);
        const decorators = decorated.map((each) => list(parse(each).parts));
        if (keyword === "class") {
          const { args: bases, keywords } = callArguments(named(parts, "ArgList"));
          return make("ClassDef", span, { name, decorators, bases, keywords, body });
        }
        const args = parameters(named(parts, "ParamList")!.parts.slice(1, -1));
        const returns = optional(named(parts, "TypeDef")?.parts.at(-1));
        return make("FunctionDef", span, { name, decorators, args, returns, body, isAsync });
      }
      default:
        return null;
    }
  }

  /** What follows a header's keyword, read with commas for `as`: Lezer knows few of its uses. */
  function operands(header: Span): Piece[] {
    const source = codeOf(header)
      .replace(/^(?:async +)?(?:with|except *\*?)/, (keyword) => " ".repeat(keyword.length))
      .replace(/(?<!\p{IDC})as(?!\p{IDC})/gu, ", ");
    return source.trim() ? parse(header, source).parts : [];
  }
  const isAs = (piece: Piece): boolean => piece.name === "," && piece.text !== ",";

  function withItems(header: Span): NodeOf<"withitem">[] {
    let parts = operands(header);
    if (parts.length === 1 && parts[0].name === "TupleExpression") {
      parts = parts[0].parts.slice(1, -1);
    }
    return commaSeparated(parts.filter((part) => !isAs(part))).map(([context, bound]) =>
      make("withitem", spanning(context, bound ?? context), {
        contextExpr: expression(context),
        optionalVars: bound ? target(expression(bound)) : null,
      }),
    );
  }

  function handler(each: Clause): NodeOf<"ExceptHandler"> {
    const parts = operands(each.header);
    const name = parts.some(isAs) ? identifier(parts.splice(-2)[1]) : null;
    const type = parts.length > 0 ? list(parts) : null;
    return make("ExceptHandler", each, { type, name, body: each.body });
  }

  const body = lines.length > 0 ? block(0) : [];
  if (next < lines.length) throw new SyntaxError("A line is indented wrongly");
  return body;
}

/** Null for a SyntaxError. */
export function attempt<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
}

function simple(piece: Piece, span: Span): Statement | null {
  const { parts } = piece;
  const rest = parts.slice(1);
  switch (piece.name) {
    case "ExpressionStatement":
      return make("Expr", span, { value: list(parts) });
    case "YieldStatement":
      return make("Expr", span, { value: expression(piece) });
    case "AssignStatement": {
      const sides = split(parts, "AssignOp");
      const annotation = optional(named(parts, "TypeDef")?.parts.at(-1));
      if (annotation) {
        const value = sides[1] ? list(sides[1]) : null;
        return make("AnnAssign", span, { target: target(expression(parts[0])), annotation, value });
      }
      const targets = sides.slice(0, -1).map((side) => target(list(side)));
      return make("Assign", span, { targets, value: list(sides.at(-1)!) });
    }
    case "UpdateStatement":
      return make("AugAssign", span, {
        target: target(expression(parts[0])),
        op: parts[1].text.slice(0, -1) as Operator,
        value: list(parts.slice(2)),
      });
    case "DeleteStatement":
      return make("Delete", span, { targets: items(rest).map((each) => target(each, "del")) });
    case "ReturnStatement":
      return make("Return", span, { value: rest.length > 0 ? list(rest) : null });
    case "RaiseStatement":
      return make("Raise", span, { exc: optional(rest[0]), cause: optional(rest[2]) });
    case "AssertStatement":
      return make("Assert", span, { test: expression(rest[0]), msg: optional(rest[2]) });
    case "ScopeStatement": {
      const names = commaSeparated(rest).map(([name]) => identifier(name));
      return make(parts[0].name === "global" ? "Global" : "Nonlocal", span, { names });
    }
    case "ImportStatement": {
      const [source, imported] = split(parts, "import");
      const dotted = (pieces: Piece[]): string => pieces.map(identifier).join("");
      const names = commaSeparated(imported.filter(({ name }) => !"()".includes(name))).map(
        (run) => {
          const [name, asname = null] = split(run, "as").map(dotted);
          return make("alias", spanning(run[0], run.at(-1)!), { name, asname });
        },
      );
      if (source.length === 0) return make("Import", span, { names });
      return make("ImportFrom", span, { module: dotted(source.slice(1)), names });
    }
    case "PassStatement":
      return make("Pass", span, {});
    case "BreakStatement":
      return make("Break", span, {});
    case "ContinueStatement":
      return make("Continue", span, {});
    default:
      return null;
  }
}
