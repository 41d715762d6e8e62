/** How to write, for each way of growing, the collecting of the pieces and their one join. */
import { changesTo } from "../../program/changes";
import type { Program } from "../../program/program";
import { shapeOf } from "../../program/shapes";
import { codeOf } from "../../syntax/edit";
import { calledName } from "../../syntax/imports";
import { argumentOf, is } from "../../syntax/query";
import { valueOf } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression } from "../../syntax/tree";
import { refuse, type Draft } from "../draft";
import { isBuiltIn, largestOf, type Growth } from "./growth";
import { recordOf, tableMadeFor } from "./records";

export interface Joiner {
  /** The statement that adds this trip's pieces to a list. */
  add(list: string): string;
  /** The expression that joins what had grown before to a list of pieces. */
  join(head: string, list: string): string;
  /** What `join` evaluates besides. */
  options: Expression[];
}

const adding =
  (codes: string[]) =>
  (list: string): string =>
    codes.length === 1 && codes[0][0] !== "*"
      ? `${list}.append(${codes[0]})`
      : `${list}.extend([${codes.join(", ")}])`;

/** A join copied the piece, so one that is changed afterwards must be copied still. */
function snapshot(program: Program, draft: Draft, piece: Expression, by: string): string {
  if (changesTo(program, piece).length === 0 || shapeOf(program, piece)?.kind === "number")
    return operand(piece, ",");
  if (by.startsWith("numpy")) return `${draft.library("numpy.array")}(${operand(piece, ",")})`;
  return `${operand(piece, ".")}.${by.startsWith("torch") ? "clone" : "copy"}()`;
}

function ofBuiltIn(program: Program, growth: Growth, pieces: Expression[]): Joiner {
  const { type } = largestOf(program, growth)!;
  if (!/^(?:str|bytes|list|tuple)$/.test(type))
    refuse("It may have other names, which would see it change.");
  if (type === "str" || type === "bytes")
    return {
      add: adding([
        pieces
          .map((piece) => (pieces.length > 1 ? operand(piece, "+") : operand(piece, ",")))
          .join(" + "),
      ]),
      join: (head, list) => `${head} + ${type === "str" ? "" : "b"}"".join(${list})`,
      options: [],
    };
  return {
    add: adding(itemsAdded(growth)),
    join: (head, list) => `${head} + ${type === "list" ? list : `tuple(${list})`}`,
    options: [],
  };
}

/** Of a list or a tuple, as they would stand between brackets. */
export const itemsAdded = ({ by, parts }: Growth): string[] =>
  parts.slice(1).flatMap((part) => {
    if (by === "display") return codeOf(part);
    return is(part, "List", "Tuple")
      ? part.elts.map((each) => codeOf(each))
      : `*${operand(part, "|")}`;
  });

/** `table.loc[key] = row`, where the table began with columns alone and each key is new. */
function ofRows(program: Program, draft: Draft, growth: Growth): Joiner {
  const { grown, join, parts } = growth;
  const start = valueOf(grown);
  const isEmpty =
    calledName(start) === "pandas.DataFrame" &&
    is(start, "Call") &&
    start.args.length === 0 &&
    start.keywords.every(({ arg }) => arg === "columns");
  const key = is(join, "Subscript") ? join.slice : null;
  if (!isEmpty || !key || is(key, "Tuple"))
    refuse("The table does not begin empty, or is not filled a whole row at a time.");
  const dtype = largestOf(program, growth)?.dtype;
  const row = snapshot(program, draft, parts[1], "pandas");
  const frame = draft.library("pandas.DataFrame");
  const typed = dtype && /^(?:float64|object)$/.test(dtype) ? `, dtype="${dtype}"` : "";
  if (calledName(key) === "len")
    return {
      add: adding([row]),
      join: (head, list) => `${frame}(${list}, columns=${head}.columns${typed})`,
      options: [],
    };
  return {
    add: adding([`(${codeOf(key)}, ${row})`]),
    join: (head, list) =>
      `${frame}(list(dict(${list}).values()), index=list(dict(${list})), columns=${head}.columns${typed})`,
    options: [],
  };
}

export function joinerOf(program: Program, draft: Draft, growth: Growth): Joiner {
  const { by, join, grown, parts } = growth;
  if (by === "loc") return ofRows(program, draft, growth);
  const pieces = parts.filter((part) => part !== grown);
  const isAtEnd = parts[0] === grown;
  if (!isAtEnd && (parts.length > 2 || isBuiltIn(growth))) refuse("It does not grow at its end.");
  if (isBuiltIn(growth)) return ofBuiltIn(program, growth, pieces);
  const record = recordOf(growth);
  if (record && is(join, "Call")) {
    const [made, [piece]] = [tableMadeFor(growth)!, pieces];
    if (made !== piece) draft.add(replaceExpression(made, record));
    const both = (head: string, list: string): string => `[${head}, ${codeOf(made.func)}(${list})]`;
    return {
      add: adding([made === piece ? record : codeOf(piece)]),
      join: (head, list) => codeOf(join, [replaceExpression(join.args[0], both(head, list))]),
      options: [],
    };
  }
  const add = adding(pieces.map((piece) => snapshot(program, draft, piece, by)));
  const all = (head: string, list: string): string =>
    isAtEnd ? `[${head}, *${list}]` : `[*reversed(${list}), ${head}]`;
  const options = is(join, "Call")
    ? [...join.args.slice(1), ...join.keywords.map(({ value }) => value)]
    : [];
  const calling =
    (name: string, rest = ""): Joiner["join"] =>
    (head, list) =>
      `${draft.library(name)}(${all(head, list)}${rest})`;

  if (by === "numpy.append" && is(join, "Call")) {
    const axis = argumentOf(join, 2, "axis");
    if (axis)
      return { add, join: calling("numpy.concatenate", `, axis=${codeOf(axis)}`), options: [axis] };
    const isFlat = pieces.every((piece) => (shapeOf(program, piece)?.shape.length ?? 2) < 2);
    const [concatenate, ravel] = ["numpy.concatenate", "numpy.ravel"];
    return isFlat
      ? { add, join: calling("numpy.hstack"), options: [] }
      : {
          add,
          options: [],
          join: (head, list) =>
            `${draft.library(concatenate)}([${draft.library(ravel)}(part) for part in ${all(head, list)}])`,
        };
  }
  if (is(join, "Subscript"))
    return {
      add,
      options,
      join: (head, list) => `${codeOf(join.value)}[tuple(${all(head, list)})]`,
    };
  if (!is(join, "Call") || !is(join.args[0], "List", "Tuple") || by === "append")
    refuse("No function joins all the pieces in the way that this one joins two.");
  if (argumentOf(join, null, "keys")) refuse("Each join adds a level to the index.");
  const whole =
    is(growth.statement, "Assign") && is(growth.statement.value, "Call")
      ? growth.statement.value
      : join;
  return {
    add,
    options,
    join: (head, list) => codeOf(whole, [replaceExpression(join.args[0], all(head, list))]),
  };
}
