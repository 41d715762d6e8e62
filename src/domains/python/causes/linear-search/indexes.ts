/** The code of the set or dictionary that stands in for each kind of search. */
import type { Program } from "../../program/program";
import { codeOf, type Edit } from "../../syntax/edit";
import { calledName } from "../../syntax/imports";
import { descendants, is } from "../../syntax/query";
import { isReadAfter } from "../../syntax/scopes";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Expression } from "../../syntax/tree";
import { refuse, type Draft } from "../draft";
import { haystackOf } from "./haystack";
import type { Search } from "./search";

export interface Index {
  /** As in "set": the end of its variable's name. */
  role: string;
  /** The statements that make it, under a name, from the sequence. */
  build(name: string, items: string): string;
  /** The statement that follows `items.append(item)`. Missing where it cannot be kept up. */
  add?(name: string, items: string, item: string): string;
  use(name: string): Edit[];
}

const HASHABLE =
  /^(?:int|float|complex|bool|str|bytes|tuple|frozenset|NoneType|numpy\.(?!ndarray)\w+|datetime\.\w+|pandas\.Timestamp)$/;

/** How an item becomes a key. */
function keyMaker(program: Program, search: Search): (item: string) => string {
  const { items = [], shape = [] } = haystackOf(program, search) ?? {};
  if (shape.length > 1) refuse("`in` compares single elements of an array, and not its rows.");
  if (items.length > 0 && items.every((type) => type === "list")) return (item) => `tuple(${item})`;
  if (!items.every((type) => HASHABLE.test(type))) refuse("The items may not be hashable.");
  return (item) => item;
}

function ofScan(draft: Draft, { node, haystack, needle, key }: Search): Index {
  if (!is(node, "For", "comprehension")) throw new TypeError("A scan has a loop");
  if (is(node, "For") && descendants(node.target, "Name").some(({ id }) => isReadAfter(id, node)))
    refuse("The loop's variable is used after the loop.");
  const target = codeOf(node.target);
  const item = is(node.target, "Tuple") && !target.startsWith("(") ? `(${target})` : target;
  const pair = [draft.fresh("key"), draft.fresh("item")];
  return {
    role: "by_key",
    // A generator keeps the scan's variables to itself.
    build: (name, items) =>
      `${name} = {}\nfor ${pair.join(", ")} in ((${codeOf(key!)}, ${item}) for ${target} in ${items}):\n\t${name}.setdefault(${pair[0]}, []).append(${pair[1]})`,
    use: (name) => [replaceExpression(haystack, `${name}.get(${operand(needle, ",")}, ())`)],
  };
}

function ofWhere(draft: Draft, { node, needle }: Search): Index {
  const [position, item] = [draft.fresh("position"), draft.fresh("item")];
  const called = calledName(node)!.slice("numpy.".length);
  return {
    role: "positions",
    build: (name, items) =>
      `${name} = {}\nfor ${position}, ${item} in enumerate(${items}):\n\t${name}.setdefault(${item}, []).append(${position})`,
    use(name) {
      const positions = (missing: string): string =>
        `${name}.get(${operand(needle, ",")}, ${missing})`;
      const flat = `${draft.library("numpy.array")}(${positions("[]")}, dtype=int)`;
      const { parent } = node;
      if (
        /where|^nonzero/.test(called) &&
        called !== "argwhere" &&
        is(parent, "Subscript") &&
        codeOf(parent.slice) === "0"
      )
        return [replaceExpression(parent, flat)];
      const forms: Record<string, string> = {
        argmax: `${draft.library("numpy.intp")}(${positions("[0]")}[0])`,
        argwhere: `${flat}[:, None]`,
        flatnonzero: flat,
      };
      return [replaceExpression(node as Expression, forms[called] ?? `(${flat},)`)];
    },
  };
}

export function indexOf(program: Program, draft: Draft, search: Search): Index {
  const { by, node, haystack, needle } = search;
  if (by === "remove") refuse("Items are removed from the list, and their order may matter.");
  if (by === "scan") return ofScan(draft, search);
  if (/^(?:float(?:16|32)|datetime64)/.test(haystackOf(program, search)?.dtype ?? ""))
    refuse("NumPy converts what it compares with this array, and a set or a dictionary would not.");
  if (by === "where") return ofWhere(draft, search);
  const keyOf = keyMaker(program, search);
  const isPlain = keyOf("") === "";
  const keys = (items: string): string => (isPlain ? items : `map(tuple, ${items})`);
  const sought = keyOf(operand(needle, ","));
  const lookUp = (name: string): Edit[] => [
    replaceExpression(node as Expression, `${name}[${sought}]`),
  ];
  if (by === "in")
    return {
      role: "set",
      build: (name, items) => `${name} = set(${keys(items)})`,
      add: (name, _, item) => `${name}.add(${keyOf(item)})`,
      use: (name) => [
        replaceExpression(haystack, name),
        ...(isPlain ? [] : [replaceExpression(needle, sought)]),
      ],
    };
  if (by === "count")
    return {
      role: "counts",
      build: (name, items) => `${name} = ${draft.library("collections.Counter")}(${keys(items)})`,
      add: (name, _, item) => `${name}[${keyOf(item)}] += 1`,
      use: lookUp,
    };
  return {
    role: "index",
    // Backwards, so that the first of equal items wins.
    build: (name, items) =>
      `${name} = {${keyOf("item")}: at for at, item in reversed(list(enumerate(${items})))}`,
    add: (name, items, item) => `${name}.setdefault(${keyOf(item)}, len(${items}) - 1)`,
    use: lookUp,
  };
}
