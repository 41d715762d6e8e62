/** Rewrites a loop that splits lines and converts their fields as one call of loadtxt. */
import { stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { codeOf, replaceStatements } from "../../syntax/edit";
import { calledName, fullName } from "../../syntax/imports";
import { contains, descendants, enclosingLoops, is, numberOf, same } from "../../syntax/query";
import { isReadAfter, valueOf } from "../../syntax/scopes";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, Generator, Node, NodeOf } from "../../syntax/tree";
import { Draft, refuse } from "../draft";

const OTHER_WORK = "The loop does more than convert the fields of each line to floats.";

const methodOf = (
  node: Node | null,
  names: RegExp,
): { owner: Expression; args: Expression[] } | null =>
  is(node, "Call") &&
  is(node.func, "Attribute") &&
  names.test(node.func.attr) &&
  node.keywords.length === 0
    ? { owner: node.func.value, args: node.args }
    : null;

/** What the code of one trip reads from its line. */
class Line {
  delimiter = "None";
  comments = "None";

  constructor(private readonly head: NodeOf<"For"> | Generator) {}

  private resolved(node: Expression): Expression {
    const value = valueOf(node);
    return value && contains(this.head, value) ? this.resolved(value) : node;
  }

  isText(given: Expression): boolean {
    const node = this.resolved(given);
    const stripped = methodOf(node, /^r?strip$/);
    const isSpace = stripped?.args.every((each) => stringOf(each)?.trim() === "");
    return stripped && isSpace ? this.isText(stripped.owner) : same(node, this.head.target);
  }

  isFields(node: Expression): boolean {
    const split = methodOf(this.resolved(node), /^split$/);
    const [separator, limit] = split?.args ?? [];
    if (!split || limit || (separator && stringOf(separator)?.length !== 1)) return false;
    this.delimiter = separator ? codeOf(separator) : "None";
    return this.isText(split.owner);
  }

  /** Whether a test is true just for blank lines or comments, which loadtxt skips too. */
  isSkip(test: Expression): boolean {
    if (is(test, "BoolOp")) return test.op === "or" && test.values.every((it) => this.isSkip(it));
    if (is(test, "UnaryOp"))
      return test.op === "not" && (this.isText(test.operand) || this.isFields(test.operand));
    const start = methodOf(test, /^startswith$/);
    if (start) this.comments = codeOf(start.args[0]);
    return !!start && this.isText(start.owner);
  }

  isKeep(test: Expression): boolean {
    if (is(test, "BoolOp")) return test.op === "and" && test.values.every((it) => this.isKeep(it));
    return is(test, "UnaryOp") && test.op === "not" ? this.isSkip(test.operand) : this.isText(test);
  }

  /** The index into the table of a list of all the fields as floats, or of one field. */
  partOf(given: Expression): "all" | number | null {
    const node = this.resolved(given);
    const [first] = is(node, "Call") ? node.args : [];
    if (calledName(node) === "float") return this.columnOf(first);
    if (calledName(node) === "list" && is(first, "Call") && calledName(first) === "map")
      return fullName(first.args[0]) === "float" && this.isFields(first.args[1]) ? "all" : null;
    if (!is(node, "ListComp") || node.generators.length > 1) return null;
    const [{ target, iter, ifs }] = node.generators;
    const converts =
      is(node.elt, "Call") && calledName(node.elt) === "float" && same(node.elt.args[0], target);
    return converts && ifs.length === 0 && this.isFields(iter) ? "all" : null;
  }

  private columnOf(given: Expression): number | null {
    const node = this.resolved(given);
    if (is(node, "Subscript")) return this.isFields(node.value) ? numberOf(node.slice) : null;
    for (const {
      targets: [names],
      value,
    } of descendants(this.head, "Assign")) {
      const at = is(names, "Tuple") ? names.elts.findIndex((each) => same(each, node)) : -1;
      if (at >= 0 && this.isFields(value) && descendants(names, "Starred").length === 0) return at;
    }
    return null;
  }

  table(draft: Draft, columns: number[] = []): string {
    const used = columns.length > 0 ? `, usecols=[${columns.join(", ")}]` : "";
    return `${draft.library("numpy.loadtxt")}(${codeOf(this.head.iter)}, delimiter=${this.delimiter}, comments=${this.comments}${used}, ndmin=2)`;
  }
}

const becomesArray = ({ parent }: Node): boolean =>
  /^numpy\.(?:as)?array$/.test(calledName(parent) ?? "");

function ofLoop(draft: Draft, loop: NodeOf<"For">): void {
  const line = new Line(loop);
  const appends = loop.body.flatMap((statement) => {
    const isSkip =
      is(statement, "If") && is(statement.body[0], "Continue") && statement.orelse.length === 0;
    if (isSkip && line.isSkip(statement.test)) return [];
    const value = is(statement, "Assign", "Expr") ? statement.value : refuse(OTHER_WORK);
    const isStep = is(statement, "Assign") && is(statement.targets[0], "Name", "Tuple");
    if (isStep && (line.isText(value) || line.isFields(value) || line.partOf(value) !== null))
      return [];
    const { owner, args } = methodOf(value, /^append$/) ?? refuse(OTHER_WORK);
    return { list: codeOf(owner), part: line.partOf(args[0]) ?? refuse(OTHER_WORK) };
  });
  const isUsedLater = descendants(loop, "Name").some(
    ({ id, ctx }) => ctx === "store" && isReadAfter(id, loop),
  );
  const columns = appends.flatMap(({ part }) => (part === "all" ? [] : part));
  const isMixed = columns.length === 0 ? appends.length !== 1 : columns.length < appends.length;
  const isInterleaved = new Set(appends.map(({ list }) => list)).size < appends.length;
  if (isUsedLater || isMixed || isInterleaved || loop.orelse.length > 0) refuse(OTHER_WORK);
  const table = draft.fresh("table");
  const lines = appends.map(
    ({ list, part }, at) =>
      `${list}.extend(${table}${part === "all" ? "" : `[:, ${at}]`}.tolist())`,
  );
  draft.add(
    replaceStatements(loop, [`${table} = ${line.table(draft, columns)}`, ...lines].join("\n")),
  );
}

export function linesAtOnce(program: Program, func: Expression): Rewrite {
  if (!program.hasPackage("numpy")) refuse("Reading the table in one call needs NumPy.");
  const draft = new Draft(func);
  const loop = enclosingLoops(func).find(
    (each) => !is(each, "ListComp") || calledName(each.elt) !== "float",
  );
  if (is(loop, "For")) ofLoop(draft, loop);
  else {
    if (!is(loop, "ListComp") || loop.generators.length > 1) refuse(OTHER_WORK);
    const line = new Line(loop.generators[0]);
    if (line.partOf(loop.elt) !== "all" || !loop.generators[0].ifs.every((it) => line.isKeep(it)))
      refuse(OTHER_WORK);
    draft.add(replaceExpression(loop, line.table(draft) + (becomesArray(loop) ? "" : ".tolist()")));
  }
  return draft.rewrite("Read the table in one call");
}
