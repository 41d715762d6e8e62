/** Builds an index before the loop, or, where the loop is a caller's, once for each list. */
import { appendedBy, laterChangesTo, nameOf } from "../../program/changes";
import type { Program } from "../../program/program";
import type { Rewrites } from "../../rewrite";
import { codeOf, indent, insertAfter, insertBefore } from "../../syntax/edit";
import { whyChanged, whyImpure } from "../../syntax/effects";
import { calledName } from "../../syntax/imports";
import { ancestors, contains, descendants, dottedName, is, isStatement } from "../../syntax/query";
import { keyOf, repeatedPart, statementOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { operand } from "../../syntax/substitute";
import type { Expression, Loop, Node, NodeOf } from "../../syntax/tree";
import { Draft, offer, refuse } from "../draft";
import { loopsToLeave } from "../sites";
import { indexOf, type Index } from "./indexes";
import type { Search } from "./search";

const stemOf = (haystack: Expression): string =>
  descendants(haystack)
    .map(dottedName)
    .find((name) => name && !/^(?:list|tuple|sorted|enumerate|zip|range|len)$/.test(name))
    ?.split(".")
    .findLast((part) => !/^(?:values|keys|items|tolist)$/.test(part))
    ?.replace(/^_+/, "") ?? "item";

const appendsIn = (loop: Loop, haystack: Expression): NodeOf<"Expr">[] =>
  descendants(loop, "Expr").filter(({ value }) => appendedBy({ node: value }, haystack));

/** The parts of a region that are left without some statements. */
const without = (region: Node[], statements: Node[]): Node[] =>
  region.flatMap((node) => {
    if (statements.includes(node)) return descendants(node, "Call")[0].args;
    return statements.some((each) => contains(node, each))
      ? without(node.children, statements)
      : node;
  });

/** What the index is made from. */
function inputsOf({ haystack, key, node }: Search): Expression[] {
  const isItem = (name: NodeOf<"Name">): boolean =>
    is(node, "For", "comprehension") &&
    variableOf(name.id, name).definitions.some((each) => contains(node.target, each));
  return [haystack, ...descendants(key ?? [], "Name").filter((name) => !isItem(name))];
}

function whyStale(program: Program, search: Search, index: Index, loop: Loop): string | null {
  const appends = index.add ? appendsIn(loop, search.haystack) : [];
  const rest = without(repeatedPart(loop), appends);
  const isOfLoop = (name: NodeOf<"Name">): boolean => {
    const { scope } = variableOf(name.id, name);
    return (
      contains(loop, scope) &&
      !is(scope, "Module", "FunctionDef") &&
      !contains(search.haystack, scope)
    );
  };
  const inputs = inputsOf(search);
  if (descendants(inputs, "Name").some(isOfLoop)) return "is another in each trip";
  const stored = descendants(rest, "Attribute").find(
    (each) => each.ctx !== "load" && is(search.key, "Attribute") && each.attr === search.key.attr,
  );
  if (stored) return `is searched by \`${stored.attr}\`, which is set meanwhile`;
  return (
    inputs
      .map(
        (input) =>
          whyImpure(input, program.knowledge) ?? whyChanged(input, rest, program.knowledge),
      )
      .find(Boolean) ?? null
  );
}

/** Keeps the index of the last few lists, and extends it by what has been appended. */
function indexer(index: Index, isAppended: boolean): (name: string) => string {
  const body = isAppended
    ? [
        "_, index, length = known.get(id(items), (items, None, 0))",
        `if index is None:\n${indent(index.build("index", "items[:0]"))}`,
        `for length, item in enumerate(items[length:], length + 1):\n${indent(index.add!("index", "items", "item").replace("len(items)", "length"))}`,
        "known[id(items)] = items, index, length",
      ]
    : [
        `if id(items) not in known:\n${indent(`${index.build("index", "items")}\nknown[id(items)] = items, index`)}`,
      ];
  return (name) =>
    [
      `def ${name}(items, known={}):`,
      `\t"""Made once for each sequence, which must not change${isAppended ? " but at its end" : ""}."""`,
      "\tif len(known) >= 16 and id(items) not in known:\n\t\tdel known[next(iter(known))]",
      ...body.map((code) => indent(code)),
      "\treturn known[id(items)][1]",
    ].join("\n");
}

function indexOnFirstUse(program: Program, draft: Draft, search: Search, index: Index): void {
  const { haystack } = search;
  const name = `\`${nameOf(haystack) ?? stemOf(haystack)}\``;
  const isWrapped =
    is(haystack, "Call") &&
    haystack.args.length === 1 &&
    /^(?:enumerate|list)$/.test(calledName(haystack) ?? "");
  const held = isWrapped ? haystack.args[0] : haystack;
  const seen = program.observed(held);
  if (!keyOf(held) || !seen || inputsOf(search).length > 1)
    refuse(`What is searched is made anew from ${name} each time.`);
  const changes = laterChangesTo(program, held);
  if (
    changes.some((change) => !index.add || isWrapped || !appendedBy(change)) ||
    (changes.length === 0 && seen.unchanged < seen.compared / 2)
  )
    refuse(`${name} may be changed between searches.`);
  const build: Index["build"] = (into, items) =>
    index.build(into, isWrapped ? `${calledName(haystack)}(${items})` : items);
  const code = indexer({ ...index, build }, changes.length > 0);
  const helper = draft.helper(`${index.role.replace("by_key", "groups")}_of`, code, code(""));
  draft.add(index.use(`${helper}(${operand(held, ",")})`));
}

function cure(program: Program, draft: Draft, search: Search): void {
  const { by, node, haystack } = search;
  const catchers = ancestors(node).flatMap((each) => (is(each, "Try") ? each.handlers : []));
  const index = indexOf(program, draft, search);
  const start = by === "scan" ? haystack : node;
  const loop = loopsToLeave(start, (each) => !whyStale(program, search, index, each)).at(-1);
  if (by === "index")
    for (const { type } of catchers)
      if (type && dottedName(type) === "ValueError")
        draft.add({ from: type.from, to: type.to, text: "(KeyError, ValueError)" });
  if (!loop) return indexOnFirstUse(program, draft, search, index);

  const items = operand(haystack, ",");
  const key = `${index.build("", items)} ${loop.from}`;
  const name = draft.once(key, `${stemOf(haystack)}_${index.role}`, (fresh) => {
    draft.add(
      insertBefore(isStatement(loop) ? loop : statementOf(loop), index.build(fresh, items)),
    );
    for (const append of index.add ? appendsIn(loop, haystack) : []) {
      const item = appendedBy({ node: append.value })!;
      draft.add(
        insertAfter(
          append,
          index.add!(fresh, items, is(item, "Name") ? item.id : `${codeOf(haystack)}[-1]`),
        ),
      );
    }
  });
  draft.add(index.use(name));
}

export function rewrite(program: Program, searches: Search[]): Rewrites {
  const attempt = (chosen: Search[]) => () => {
    const draft = new Draft(chosen[0].node);
    for (const search of chosen) cure(program, draft, search);
    return draft.rewrite(
      chosen.every(({ by }) => by === "in") ? "Ask a set" : "Look it up in a dictionary",
    );
  };
  const curable = searches.filter((search) => offer(attempt([search])).candidates.length > 0);
  const together = offer(attempt(curable.length > 0 ? curable : searches));
  return together.candidates.length > 0
    ? together
    : offer(...curable.map((search) => attempt([search])), attempt(searches));
}
