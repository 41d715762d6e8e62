/** Growing without a copy, for what is read meanwhile. */
import { modulesOf } from "../../program/callers";
import { laterChangesTo, nameOf } from "../../program/changes";
import type { Program } from "../../program/program";
import { codeOf, replaceStatements } from "../../syntax/edit";
import { calledName } from "../../syntax/imports";
import {
  argumentOf,
  contains,
  descendants,
  enclosingLoops,
  is,
  isComprehension,
  numberOf,
  same,
} from "../../syntax/query";
import { assignedValue, variableOf } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression, Node } from "../../syntax/tree";
import { refuse, type Draft } from "../draft";
import { isBuiltIn, largestOf, type Growth } from "./growth";
import { itemsAdded } from "./joiner";

const COPIES =
  /^(?:len|sum|min|max|sorted|list|tuple|set|dict|print|any|all|str|numpy\..*|statistics\..*|pandas\..*|random\.choice)$/;

/** Whether a mention of a container leaves no other name for it behind. */
function keepsNoHold(mention: Node, growth: Growth): boolean {
  const { parent } = mention;
  const value = assignedValue(mention);
  if (value)
    return (
      isComprehension(value) ||
      is(value, "List", "Set", "Dict", "BinOp") ||
      contains(value, growth.join) ||
      COPIES.test(calledName(value) ?? "")
    );
  if (is(parent, "For")) return !contains(parent, growth.statement);
  if (is(parent, "Call")) return COPIES.test(calledName(parent) ?? "");
  if (
    is(
      parent,
      "Subscript",
      "Attribute",
      "Compare",
      "BinOp",
      "UnaryOp",
      "Starred",
      "If",
      "While",
      "FormattedValue",
      "comprehension",
    )
  )
    return true;
  // A variable that is handed on after its last loop grows no more.
  const loop = enclosingLoops(growth.statement).at(-1);
  if (!is(mention, "Name") || !loop) return false;
  const remade = variableOf(mention.id, mention).definitions.find(
    (each) =>
      assignedValue(each) &&
      !contains(growth.statement, each) &&
      enclosingLoops(each).includes(loop),
  );
  const last = remade
    ? enclosingLoops(growth.statement).findLast((each) => !contains(each, remade))
    : loop;
  return !!last && mention.from >= last.to;
}

/** `items = items + [item]` as `items.append(item)`. */
export function addInPlace(program: Program, draft: Draft, growth: Growth): Growth[] {
  const { grown, statement, parts, isDirect, join } = growth;
  const type = largestOf(program, growth)?.type ?? "";
  const name = `\`${nameOf(grown)}\``;
  if (
    !isDirect ||
    !/^(?:list|set|dict)$/.test(type) ||
    parts[0] !== grown ||
    join.parent !== statement
  )
    refuse(`${name} cannot be changed in place.`);
  const mentions: Node[] = is(grown, "Name")
    ? [...variableOf(grown.id, grown).uses, ...variableOf(grown.id, grown).definitions]
    : descendants(modulesOf(program), "Attribute", "Subscript").filter((each) =>
        is(each, "Attribute")
          ? is(grown, "Attribute") && each.attr === grown.attr
          : is(grown, "Subscript") && same(each.value, grown.value),
      );
  const rereads = descendants(parts.slice(2)).some((each) => same(each, grown));
  if (rereads || !mentions.every((mention) => keepsNoHold(mention, growth)))
    refuse(`${name} may have other names, which would see it change.`);
  const [head, items] = [codeOf(grown), itemsAdded(growth)];
  const joined = (op: "+" | "|"): string =>
    parts
      .slice(1)
      .map((part) => operand(part, op))
      .join(` ${op} `);
  if (type !== "list") draft.add(replaceStatements(statement, `${head}.update(${joined("|")})`));
  else if (items.length === 1 && items[0][0] !== "*")
    draft.add(replaceStatements(statement, `${head}.append(${items[0]})`));
  else
    draft.add(
      replaceStatements(
        statement,
        `${head}.extend(${growth.by === "+" ? joined("+") : `[${items.join(", ")}]`})`,
      ),
    );
  return [growth];
}

const extender =
  (prepare: string) =>
  (name: string, library: (name: string) => string): string =>
    [
      `def ${name}(array, more, newest=${library("weakref.WeakValueDictionary")}()):`,
      `\t"""Joins two arrays in spare room behind the first, which doubles when it runs out."""`,
      `\tif newest.get(id(getattr(array, "base", None))) is not array:`,
      `\t\tarray = ${library("numpy.array")}(${library(prepare)}(array))`,
      `\tmore = ${library(prepare)}(more)`,
      "\troom, end = array.base, len(array) + len(more)",
      `\tis_alike = more.shape[1:] == array.shape[1:] and ${library("numpy.can_cast")}(more.dtype, array.dtype)`,
      "\tif room is not None and end <= len(room) and is_alike:",
      "\t\troom[len(array) : end] = more",
      "\telse:",
      `\t\troom = ${library("numpy.concatenate")}([array, more, array, more])`,
      "\tarray = newest[id(room)] = room[:end]",
      "\treturn array",
    ].join("\n");

/** What the join does to each part first, if it joins along the first axis. */
function preparationOf({ by, join }: Growth, rank: number | undefined): string | null {
  if (/^numpy\.(?:v|row_)stack$/.test(by)) return "numpy.atleast_2d";
  if (/^numpy\.(?:hstack|r_)$/.test(by)) return rank === 1 ? "numpy.atleast_1d" : null;
  if (!/^numpy\.(?:append|concat\w*)$/.test(by) || !is(join, "Call")) return null;
  const axis = argumentOf(join, by === "numpy.append" ? 2 : 1, "axis");
  if (axis) return numberOf(axis) === 0 ? "numpy.asarray" : null;
  return by === "numpy.append" ? "numpy.ravel" : "numpy.asarray";
}

/** The array stays whole after every trip, as a view of a larger one. */
export function growInRoom(program: Program, draft: Draft, growth: Growth): Growth[] {
  const { grown, parts, join } = growth;
  const prepare = preparationOf(growth, largestOf(program, growth)?.shape?.length);
  const hasOptions =
    is(join, "Call") && join.keywords.some(({ arg }) => arg !== "axis" && arg !== "values");
  if (
    isBuiltIn(growth) ||
    !prepare ||
    hasOptions ||
    parts.length !== 2 ||
    parts[0] !== grown ||
    parts.some((part: Expression) => is(part, "Starred", "Slice"))
  )
    refuse(`\`${nameOf(grown)}\` is not an array that grows at the end of its first axis.`);
  // The shorter arrays of earlier trips share their memory with the longer ones.
  const isKept =
    is(grown, "Name") &&
    variableOf(grown.id, grown).uses.some(
      (use) =>
        is(use.parent, "Assign") ||
        (is(use.parent, "Call") && !COPIES.test(calledName(use.parent) ?? "")),
    );
  if ((isKept || !is(grown, "Name")) && laterChangesTo(program, grown, [0]).length > 0)
    refuse(`\`${nameOf(grown)}\` is changed in place while it grows.`);
  const name = draft.helper(
    prepare === "numpy.atleast_2d" ? "stacked" : "extended",
    extender(prepare),
    prepare,
  );
  draft.add(
    replaceExpression(join, `${name}(${parts.map((part) => operand(part, ",")).join(", ")})`),
  );
  return [growth];
}
