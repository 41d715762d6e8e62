/** Moves steady code into a function of its own, which remembers its results. */
import { isSetLater, laterChangesTo } from "../../program/changes";
import type { Program } from "../../program/program";
import { shapeOf } from "../../program/shapes";
import type { Value } from "../../recording";
import type { Rewrite } from "../../rewrite";
import { codeOf, indent, insertBefore, type Edit } from "../../syntax/edit";
import { ancestors, blockOf, contains, descendants, is, statementOf } from "../../syntax/query";
import { isReadAfter, reachingDefinitions, variableOf } from "../../syntax/scopes";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, Name, Node, Statement } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { copyOf, isGuarded } from "./hoist";
import { expressionPieces, stemOf, type Invariant, type Piece } from "./invariants";
import { capacityFor, decoratorFor, firstUnsettled, isHashable, type Memory } from "./memory";
import { movedCode, standIn, takeAway } from "./move";
import { attributesRead, hiddenReads, isCode, namesRead } from "./reads";
import { topOf } from "./remember";

/** Enough for the few settings that one function is called with in turn. */
const FEW = 8;

/** What some code reads that a function at the top of the file could not, or that may be set again. */
function parametersOf(program: Program, code: Node[], passed: Expression[]): Name[] {
  const names = namesRead(code).filter((name) => {
    const { scope } = variableOf(name.id, name);
    const sets = reachingDefinitions(name.id, name);
    if (contains(passed, name)) return false;
    if (isCode(program, name) && is(scope, "Module")) return false;
    if (
      (!is(scope, "Module") && contains(code, scope)) ||
      (sets.length > 0 && sets.every((each) => contains(code, each)))
    )
      return false;
    return (
      !is(scope, "Module") || isSetLater(program, name) || laterChangesTo(program, name).length > 0
    );
  });
  return names.filter(({ id }, at) => names.findIndex((other) => other.id === id) === at);
}

function wayFor(
  program: Program,
  code: Node[],
  parameters: Name[],
  passed: Expression[],
): Memory["by"] {
  const hidden = hiddenReads(program, code);
  const global = firstUnsettled(
    program,
    hidden.filter((read) => is(read, "Name")),
  );
  if (global) refuse(`\`${global}\` may be changed between one time and the next.`);
  const objects = parameters.filter((name) => !isHashable(program.valueOf(name)));
  const attribute = firstUnsettled(program, [
    ...attributesRead(code).filter((each) => !contains(passed, each)),
    ...hidden,
  ]);
  if (attribute && objects.length === 0)
    refuse(`\`${attribute}\` may be changed between one time and the next.`);
  if (attribute || objects.some((name) => laterChangesTo(program, name).length > 0))
    return "content";
  return objects.length === 0 ? "value" : "place";
}

interface Helper {
  stem: string;
  /** The user's code that goes into it. */
  code: Node[];
  body: string;
  most: number;
  copies?: boolean;
  /** Expressions in it that the caller evaluates, with their parameters' names. */
  passed?: Map<Expression, string>;
}

/** Defines a function that remembers, and gives the call of it. */
export function defineRemembering(
  program: Program,
  draft: Draft,
  { stem, code, body, most, copies = false, passed = new Map() }: Helper,
): string {
  const parameters = parametersOf(program, code, [...passed.keys()]);
  const top = topOf(code[0]);
  const decorator = decoratorFor(
    draft,
    { by: wayFor(program, code, parameters, [...passed.keys()]), most, copies },
    top,
  );
  const name = draft.fresh(`${stem}_for`);
  const [ids, keys] = [
    parameters.map(({ id }) => id),
    new Map([...passed].map(([node, id]) => [id, codeOf(node)])),
  ];
  const [head, call] = [keys.keys(), keys.values()].map(
    (more) => `${name}(${[...ids, ...more].join(", ")})`,
  );
  const gap =
    is(top, "FunctionDef", "ClassDef") ||
    is(blockOf(top)[blockOf(top).indexOf(top) - 1], "FunctionDef", "ClassDef")
      ? ""
      : "\n";
  draft.add(
    insertBefore(top, `${gap}@${decorator}\ndef ${head}:\n${indent(body)}\n\n`).map((edit) => ({
      ...edit,
      rank: 1,
    })),
  );
  return call;
}

/** The variables that some statements set for the code after them. */
function exportsOf(statements: Statement[], moved: Node[]): Name[] {
  const set = descendants(statements, "Name").filter(({ ctx }) => ctx === "store");
  return set.filter((name, at) => {
    const { uses, scope } = variableOf(name.id, name);
    const isFirst = set.findIndex(({ id }) => id === name.id) === at;
    return (
      isFirst &&
      !contains(statements, is(scope, "Module") ? { from: -1, to: -1 } : scope) &&
      uses.some((use) => !contains(moved, use)) &&
      isReadAfter(
        name.id,
        statements.findLast((each) =>
          descendants(each, "Name").some(({ id, ctx }) => id === name.id && ctx === "store"),
        )!,
      )
    );
  });
}

/** `entries` is how many different results will be needed at once. */
export function extract(invariant: Invariant, entries = 1): Rewrite {
  const { steady, statements, pieces } = invariant;
  const { program } = steady;
  for (const node of [...statements, ...pieces.map((piece) => piece.node)]) {
    const reason = steady.whyNeeded(node);
    if (reason) refuse(reason);
  }
  const expressions = expressionPieces(invariant);
  const draft = new Draft(
    [...statements, ...expressions.map(({ node }) => node)].sort((a, b) => a.from - b.from)[0],
  );
  const valueOf = (node: Expression): Value | undefined => {
    const shaped = shapeOf(program, node);
    return (
      program.resultOf(node) ??
      (shaped
        ? { kind: shaped.kind, type: "", shape: shaped.shape.map((length) => length || 1) }
        : undefined)
    );
  };
  const mostOf = (results: Expression[]): number => {
    const most = Math.max(FEW, 2 ** Math.ceil(Math.log2(entries)));
    if (entries > capacityFor(results.map(valueOf)))
      refuse("The results would take too much memory to keep.");
    return most;
  };
  const put = ({ node, isChanged }: Piece & { node: Expression }, code: string): Draft =>
    draft.add(standIn(node, isChanged ? copyOf(program, draft, node, code) : code));

  /** A key such as `labels[i]` becomes a parameter, so that `i` does not tell calls apart. */
  function keysIn(code: Node[]): [Map<Expression, string>, Edit[]] {
    const used = namesRead(code).flatMap((name) => steady.keyAround(name) ?? []);
    const sets = descendants(used, "Name").flatMap((name) => variableOf(name.id, name).definitions);
    const { from } = code[0];
    const compound = [...new Set(used)].filter((key) => !is(key, "Name"));
    if (
      sets.some(
        (each) => each.from > from && each.from < code.at(-1)!.to && !contains(code, each),
      ) ||
      new Set(compound.map(statementOf)).size > 1
    )
      refuse("What it depends on is set partway through it.");
    const passed = new Map(compound.map((key) => [key, draft.once(codeOf(key), "key", () => {})]));
    return [passed, [...passed].map(([key, id]) => replaceExpression(key, id))];
  }

  const left = new Set(expressions);
  for (const block of new Set(statements.map(blockOf))) {
    const own = statements.filter((statement) => block.includes(statement));
    const along = expressions.filter(({ node }) => {
      const statement = statementOf(node);
      const isLocal = namesRead(node).every((name) => {
        const { scope } = variableOf(name.id, name);
        return !contains(statement, scope) || is(scope, "Module") || contains(node, scope);
      });
      return (
        block.includes(statement) &&
        statement.from > own[0].from &&
        isLocal &&
        !isGuarded(program, node, statement) &&
        !ancestors(node).some((each) => is(each, "Lambda"))
      );
    });
    const code = [...own, ...along.map(({ node }) => node)];
    const results = [...exportsOf(own, code), ...along.map(({ node }) => node)];
    if (results.length === 0) refuse("Its result is never used.");
    const names = results.map((node) => {
      const piece = along.find((each) => each.node === node);
      if (!piece) return codeOf(node);
      const name = draft.fresh(`same_${stemOf(program, node)}`);
      left.delete(piece);
      put(piece, name);
      return name;
    });
    const [passed, edits] = keysIn(code.toSorted((a, b) => a.from - b.from));
    const body = `${movedCode(own, edits).join("\n")}\nreturn ${results.map((node) => codeOf(node, edits)).join(", ")}`;
    const call = defineRemembering(program, draft, {
      stem: names
        .at(-1)!
        .replace(/^same_|^_+/, "")
        .toLowerCase(),
      code,
      body,
      most: mostOf(results),
      passed,
    });
    draft.add(takeAway(own, `${names.join(", ")} = ${call}`));
  }
  for (const piece of left) {
    const { node } = piece;
    const [passed, edits] = keysIn([node]);
    put(
      piece,
      defineRemembering(program, draft, {
        stem: stemOf(program, node),
        code: [node],
        body: `return ${codeOf(node, edits)}`,
        passed,
        most: mostOf([node]),
      }),
    );
  }
  return draft.rewrite("Work it out once, and remember it");
}
