/** Translates code for one group or window into pandas' own aggregations. */
import { arrayCallOf, stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import { codeOf } from "../../syntax/edit";
import { calledName } from "../../syntax/imports";
import { argumentOf, is, numberOf } from "../../syntax/query";
import { operand } from "../../syntax/substitute";
import type { Call, Expression, Node } from "../../syntax/tree";
import { refuse, type Draft } from "../draft";
import { Columns, type Names } from "./columns";
import { AS_ONE_TYPE, methodAt } from "./tables";

export interface Grouper {
  /** The code of the groups or windows of a column's code. */
  of(column: string): string;
  /** Any column, for counting rows. */
  column: string;
  isWindow: boolean;
  /** The function is given NumPy arrays. */
  isRaw: boolean;
}

export interface Reduction {
  of: Expression;
  name: string;
  options: string[];
}

const NO_FORM = "The work on one group is not made of pandas' own aggregations.";
const REDUCES =
  /^(?:sum|mean|min|max|std|var|median|count|nunique|prod|quantile|sem|any|all|idxmin|idxmax)$/;
const OF_WINDOWS = /^(?:sum|mean|min|max|std|var|median|quantile|ptp)$/;
const ALONG = /^(?:cumsum|cumprod|cummin|cummax|rank|diff|shift|pct_change|ffill|bfill)$/;

/** A call that gives one value for a group. */
export function reductionAt(node: Node, isRaw = false): Reduction | null {
  if (
    is(node, "Subscript") &&
    is(node.value, "Attribute") &&
    node.value.attr === "shape" &&
    numberOf(node.slice) === 0
  )
    return { of: node.value.value, name: "size", options: [] };
  const end = is(node, "Subscript") && { 0: "first", [-1]: "last" }[numberOf(node.slice) ?? NaN];
  if (end && is(node.value, "Attribute") && /^(?:iloc|iat|values)$/.test(node.value.attr))
    return { of: node.value.value, name: end, options: ["skipna=False"] };
  if (!is(node, "Call")) return null;
  const full = calledName(node);
  const keywords = node.keywords.map((each) => codeOf(each));
  if (full === "len") return { of: node.args[0], name: "size", options: [] };
  const method = !full && methodAt(node, REDUCES);
  const name = method
    ? method.name
    : /^numpy\.(sum|mean|min|max|std|var|median|ptp|average)$/.exec(full ?? "")?.[1];
  if (!name) return null;
  const [of, ...rest] = arrayCallOf(node)?.args ?? [];
  const isOfNumpy = (isRaw || !method) && /std|var/.test(name) && !argumentOf(node, null, "ddof");
  const isPlain = [...rest, ...node.keywords.map(({ value }) => value)].every((it) =>
    is(it, "Constant"),
  );
  if (!of || (!isPlain && name !== "average")) return null;
  return {
    of,
    name,
    options: [...rest.map((each) => codeOf(each)), ...keywords, ...(isOfNumpy ? ["ddof=0"] : [])],
  };
}

export class Aggregations extends Columns {
  constructor(
    program: Program,
    draft: Draft,
    at: Node,
    private readonly grouper: Grouper,
    /** Whether a value is wanted for each row, as in `transform`, and not for each group. */
    private isSpread: boolean,
  ) {
    super(program, draft, at);
  }

  private perRow(node: Expression, names: Names): string {
    const { isSpread } = this;
    this.isSpread = true;
    const code = this.of(node, names);
    this.isSpread = isSpread;
    return this.losesIndex ? refuse(NO_FORM) : code;
  }

  private reduce(column: string, name: string, options: string[] = []): string {
    if (this.grouper.isWindow && (this.isSpread || !OF_WINDOWS.test(name))) refuse(NO_FORM);
    const groups = this.grouper.of(column);
    return this.isSpread
      ? `${groups}.transform(${[`"${name}"`, ...options].join(", ")})`
      : `${groups}.${name}(${options.join(", ")})`;
  }

  /** NumPy's own functions give NaN for a group that holds one, where pandas skips it. */
  private strict(code: string, column: string): string {
    if (this.grouper.isWindow) return code;
    return `${operand(code, ".")}.where(${this.reduce(`${operand(column, ".")}.notna()`, "all")})`;
  }

  private ofReduction(call: Expression, { of, name, options }: Reduction, names: Names): string {
    if (name === "size") {
      const [whole, scope] = this.resolved(of, names);
      const isWhole = this.tableOf(whole, scope) || this.perRow(whole, scope);
      return isWhole && this.reduce(this.grouper.column, name);
    }
    const column = this.perRow(of, names);
    if (name === "ptp")
      return this.strict(`${this.reduce(column, "max")} - ${this.reduce(column, "min")}`, column);
    if (name === "median" && calledName(call))
      return this.strict(this.reduce(column, name), column);
    if (name !== "average") return this.reduce(column, name, options);
    const weights = this.perRow(
      argumentOf(call as Call, null, "weights") ?? refuse(NO_FORM),
      names,
    );
    const product = `${operand(column, "*", "left")} * ${operand(weights, "*")}`;
    return this.strict(`${this.reduce(product, "sum")} / ${this.reduce(weights, "sum")}`, product);
  }

  protected override ofVarying(node: Expression, names: Names): string {
    const reduction = reductionAt(node, this.grouper.isRaw);
    if (reduction) return this.ofReduction(node, reduction, names);
    const [fields] = is(node, "Call") && calledName(node) === "pandas.Series" ? node.args : [];
    if (
      is(fields, "Dict") &&
      !this.isSpread &&
      fields.keys.every((key) => stringOf(key) !== null)
    ) {
      const pairs = fields.keys.map(
        (key, at) => `\t${codeOf(key!)}: ${this.of(fields.values[at], names)},\n`,
      );

      return `${this.draft.library("pandas.DataFrame")}({\n${pairs.join("")}})${AS_ONE_TYPE}`;
    }
    const method = methodAt(node, ALONG) ?? methodAt(node, /^(?:fillna|abs|clip|pow)$/);
    if (method && !calledName(node)) {
      const { owner, name, call } = method;
      const options = [
        ...call.args.map((it) => this.of(it, names)),
        ...call.keywords.map((it) => `${it.arg}=${this.of(it.value, names)}`),
      ];
      const column = this.of(owner, names);
      return `${ALONG.test(name) ? this.grouper.of(column) : operand(column, ".")}.${name}(${options.join(", ")})`;
    }
    const isColumn = is(node, "Name", "Subscript", "Attribute");
    return isColumn && !this.isSpread ? refuse(NO_FORM) : super.ofVarying(node, names);
  }
}
