/** Translates code for one row, item, group or window into code for whole columns. */
import { elementwiseOf, stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { argumentsFor } from "../../syntax/aliases";
import { codeOf } from "../../syntax/edit";
import { whyImpure } from "../../syntax/effects";
import { calledName, fullName } from "../../syntax/imports";
import { targetOf } from "../../syntax/inline";
import { descendants, is, numberOf } from "../../syntax/query";
import { scopeOf, variableOf } from "../../syntax/scopes";
import { operand, substitute } from "../../syntax/substitute";
import type { Call, Expression, Node, Statement } from "../../syntax/tree";
import { refuse, type Draft } from "../draft";
import { isDistribution } from "./points";
import { callbackOf, columnAt, methodAt, type Callback } from "./tables";

/** What a name stands for: a column, a table whose columns are picked, or an expression. */
export type Binding = { column: string } | { table: string } | { node: Expression; names: Names };
export type Names = ReadonlyMap<string, Binding>;

/** Besides a name, one expression of the source can be bound. */
export const bindingKey = (node: Node): string =>
  is(node, "Name") ? node.id : `${node.from}:${node.to}`;

const NO_FORM = "The work on one row has no known form for whole columns.";
const MOST_LENGTH = 700;
const MOST_DEPTH = 60;
const OF_MATH =
  /^math\.(sqrt|exp|expm1|log|log2|log10|log1p|a?(?:sin|cos|tan)h?|atan2|hypot|fabs|radians|degrees|isnan|isfinite)$/;
const OF_TEXT = /^(?:lower|upper|strip|lstrip|rstrip|startswith|endswith|title)$/;

export class Columns {
  /** Some part is a NumPy array, which has no index. */
  losesIndex = false;
  private depth = 0;

  constructor(
    protected readonly program: Program,
    protected readonly draft: Draft,
    /** Where the new code goes. */
    private readonly at: Node,
  ) {}

  ofCallback(callback: Callback, given: Binding): string {
    const [first, ...rest] = callback.args;
    const names = new Map<string, Binding>([[first?.name ?? refuse(NO_FORM), given]]);
    for (const { name, default: node } of rest)
      names.set(name, { node: node ?? refuse(NO_FORM), names: new Map() });
    return this.ofFunction(callback, names);
  }

  ofFunction(callback: Callback, names: Names): string {
    if (is(callback, "Lambda")) return this.of(callback.body, names);
    return callback.decorators.length > 0 ? refuse(NO_FORM) : this.ofBlock(callback.body, names);
  }

  private ofBlock([first, ...rest]: Statement[], names: Names): string {
    if (is(first, "Return") && first.value) return this.of(first.value, names);
    if (is(first, "Expr") && is(first.value, "Constant")) return this.ofBlock(rest, names);
    if (is(first, "If"))
      return this.choice(
        first.test,
        names,
        ...[first.body, first.orelse].map((it) => this.ofBlock([...it, ...rest], names)),
      );
    return this.ofBlock(rest, this.after(first, names));
  }

  /** The names after an assignment. */
  after(statement: Statement | undefined, names: Names): Names {
    if (!is(statement, "Assign") || statement.targets.length > 1) refuse(NO_FORM);
    const [[target], { value }] = [statement.targets, statement];
    const isPaired =
      is(target, "Tuple") && is(value, "Tuple") && target.elts.length === value.elts.length;
    if (!isPaired && !targetOf(statement)) refuse(NO_FORM);
    const [targets, values] = isPaired ? [target.elts, value.elts] : [[target], [value]];
    const impurity = whyImpure(value, this.program.knowledge);
    if (impurity) refuse(`The work on one row ${impurity}.`);
    const set = targets.map(
      (each, at) =>
        [is(each, "Name") ? each.id : refuse(NO_FORM), { node: values[at], names }] as const,
    );
    return new Map([...names, ...set]);
  }

  private choice(test: Expression, names: Names, ...branches: string[]): string {
    this.losesIndex = true;
    if (
      branches.includes("None") ||
      new Set(branches.map((it) => /^["']|["']\)+$/.test(it))).size > 1
    )
      refuse("The branches give values of different types.");
    return `${this.draft.library("numpy.where")}(${this.truth(test, names)}, ${branches.join(", ")})`;
  }

  protected resolved(node: Expression, names: Names): [Expression, Names] {
    const binding = is(node, "Name") && names.get(node.id);
    return binding && "node" in binding
      ? this.resolved(binding.node, binding.names)
      : [node, names];
  }

  private isTruth(given: Expression, names: Names): boolean {
    const [node] = this.resolved(given, names);
    if (is(node, "Call")) return /(?:^|\.)(?:is|not)[a-z]+$|swith$/.test(codeOf(node.func));
    return is(node, "Compare", "BoolOp") || (is(node, "UnaryOp") && node.op === "not");
  }

  private truth(node: Expression, names: Names): string {
    const code = this.of(node, names);
    if (!this.varies(node, names)) return `${this.draft.library("numpy.bool_")}(${code})`;
    return this.isTruth(node, names) ? code : `${operand(code, ".")}.astype(bool)`;
  }

  varies(node: Node, names: Names): boolean {
    return descendants(node).some((each) => {
      const binding = names.get(bindingKey(each));
      return !!binding && (!("node" in binding) || this.varies(binding.node, binding.names));
    });
  }

  protected tableOf(given: Expression, outer: Names): string | null {
    const [node, names] = this.resolved(given, outer);
    const binding = names.get(bindingKey(node));
    return binding && "table" in binding ? binding.table : null;
  }

  of(given: Expression, outer: Names): string {
    if (this.depth++ > MOST_DEPTH) refuse(NO_FORM);
    const [node, names] = this.resolved(given, outer);
    const code = this.varies(node, names)
      ? this.ofVarying(node, names)
      : this.ofConstant(node, names);
    this.depth--;
    return code.length > MOST_LENGTH
      ? refuse("The work on one row is too long for one expression.")
      : code;
  }

  private ofConstant(node: Expression, names: Names): string {
    const impurity = whyImpure(node, this.program.knowledge);
    if (impurity) refuse(`The work on one row ${impurity}.`);
    return substitute(node, (each) => {
      if (!is(each, "Name")) return null;
      if (names.has(each.id)) return this.of(each, names);
      const variable = variableOf(each.id, each);
      const isSame =
        variable === variableOf(each.id, this.at) ||
        (variable.definitions.length === 0 &&
          scopeOf(each) !== variable.scope &&
          fullName(each) === each.id);
      return isSame ? null : refuse(`\`${each.id}\` is not known where the function is called.`);
    });
  }

  protected ofVarying(node: Expression, names: Names): string {
    const parts = (): string =>
      substitute(node, (each) => (each === node ? null : this.of(each, names)));
    const binding = names.get(bindingKey(node));
    if (binding)
      return "column" in binding ? binding.column : refuse("A whole row is used at once.");
    const table = is(node, "Subscript", "Attribute") && this.tableOf(node.value, names);
    if (table) {
      const isNamed =
        columnAt(node) ||
        (is(node, "Subscript") && this.program.valueOf(node.slice)?.kind === "text");
      if (!isNamed) refuse(NO_FORM);
      return is(node, "Attribute")
        ? `${table}["${node.attr}"]`
        : `${table}[${this.ofConstant(node.slice, names)}]`;
    }
    if (is(node, "IfExp"))
      return this.choice(node.test, names, this.of(node.body, names), this.of(node.orelse, names));
    if (is(node, "BoolOp")) {
      if (!node.values.some((each) => this.isTruth(each, names))) refuse(NO_FORM);
      const op = node.op === "and" ? "&" : "|";
      return node.values.map((each) => operand(this.truth(each, names), op)).join(` ${op} `);
    }
    if (is(node, "UnaryOp"))
      return node.op === "not" ? `~${operand(this.truth(node.operand, names), "~")}` : parts();
    if (is(node, "Compare")) return this.ofComparison(node, names);
    if (is(node, "BinOp")) {
      // Columns of booleans add up as `or`, and `%` may format a text.
      const isOfTruths = [node.left, node.right].every((each) => this.isTruth(each, names));
      const isFormat = node.op === "%" && stringOf(node.left) !== null;
      return (isOfTruths && !/[&|]/.test(node.op)) || isFormat || node.op === "@"
        ? refuse(NO_FORM)
        : parts();
    }
    return is(node, "Call") ? this.ofCall(node, names) : refuse(NO_FORM);
  }

  private ofComparison(
    { left, ops, comparators }: Extract<Expression, { kind: "Compare" }>,
    names: Names,
  ): string {
    const sides = [left, ...comparators];
    const pairs = ops.map((op, at) => {
      const [a, b] = [sides[at], sides[at + 1]].map((each) => this.of(each, names));
      if (!/i/.test(op)) return `${operand(a, "==", "left")} ${op} ${operand(b, "==")}`;
      const isListed =
        is(sides[at + 1], "List", "Tuple", "Set") ||
        /list|set|tuple/.test(this.program.valueOf(sides[at + 1])?.kind ?? "");
      if (!op.endsWith("in") || !isListed || this.varies(sides[at + 1], names)) refuse(NO_FORM);
      return `${op === "in" ? "" : "~"}${operand(a, ".")}.isin(${b})`;
    });
    return pairs.length === 1 ? pairs[0] : pairs.map((each) => `(${each})`).join(" & ");
  }

  private ofCall(call: Call, names: Names): string {
    const callback = is(call.func, "Name") && callbackOf(this.program, call.func);
    if (callback && is(callback, "FunctionDef")) {
      const passed = callback.args.map((each) => {
        const [node = refuse(NO_FORM)] = each.takes.startsWith("*")
          ? []
          : argumentsFor(call, callback, each);
        return [each.name, { node, names: node === each.default ? new Map() : names }] as const;
      });
      return this.ofFunction(callback, new Map(passed));
    }
    const name = calledName(call) ?? "";
    const args = call.args.map((each) => this.of(each, names));
    const keywords = call.keywords.map(
      ({ arg, value }) => `${arg ?? refuse(NO_FORM)}=${this.of(value, names)}`,
    );
    const calling = (func: string): string => `${func}(${[...args, ...keywords].join(", ")})`;
    const ofMath = OF_MATH.exec(name)?.[1];
    if (ofMath && args.length === (/atan2|hypot/.test(ofMath) ? 2 : 1))
      return calling(this.draft.library(`numpy.${ofMath.replace(/^a/, "arc")}`));
    if (name === "math.pow") return calling(this.draft.library("numpy.float_power"));
    if (/^(?:min|max)$/.test(name) && args.length === 2 && keywords.length === 0) {
      this.losesIndex = true;
      const [a, b] = args;
      // As Python does it, which keeps the first if either is NaN.
      const test = `${operand(b, "==", "left")} ${name === "min" ? "<" : ">"} ${operand(a, "==")}`;
      const func = name === "min" ? "numpy.minimum" : "numpy.maximum";
      return numberOf(call.args[1]) === null
        ? `${this.draft.library("numpy.where")}(${test}, ${b}, ${a})`
        : calling(this.draft.library(func));
    }
    if (name === "float" || name === "int") return `${operand(args[0], ".")}.astype(${name})`;
    if (name === "abs") return calling(name);
    if (/^pandas\.(?:is|not)(?:na|null)$/.test(name) || (name && elementwiseOf(call))) {
      this.losesIndex ||= name === "numpy.where";
      return calling(this.draft.library(name));
    }
    if (isDistribution(this.program, call) && !this.varies(call.func, names)) {
      this.losesIndex = true;
      return calling(this.ofConstant(call.func, names));
    }
    const method = methodAt(call, OF_TEXT);
    return method
      ? calling(`${operand(this.of(method.owner, names), ".")}.str.${method.name}`)
      : refuse(NO_FORM);
  }
}
