/** Putting a variable's definition in its place. */
import { removeStatements, type Edit } from "./edit";
import { whyChanged, whyImpure, type Knowledge } from "./effects";
import { ancestors, blockOf, is, statementOf } from "./query";
import { reachingDefinitions, valueOf, variableOf } from "./scopes";
import type { Expression, Name, Node, Statement } from "./tree";

/** The name that a statement sets, if it is just `name = value`. */
export function targetOf(statement: Node | null): Name | null {
  const [target, other] = is(statement, "Assign") ? statement.targets : [];
  return is(target, "Name") && !other ? target : null;
}

/** The uses that may see what a definition set. */
export const readersOf = (definition: Name): Node[] =>
  variableOf(definition.id, definition).uses.filter((use) =>
    reachingDefinitions(definition.id, use).includes(definition),
  );

/** From a statement to a later node in its block, or null. A loop around the node counts whole. */
export function statementsUpTo(first: Statement, node: Node): Statement[] | null {
  const [block, path] = [blockOf(first), [node, ...ancestors(node)]];
  const [from, to] = [block.indexOf(first), block.findIndex((each) => path.includes(each))];
  if (to <= from) return null;
  const isSimple = block[to] === statementOf(node) && !("body" in block[to]);
  return block.slice(from, isSimple ? to : to + 1);
}

/** What a name was set to, if evaluating that at `at` would give the same. */
export function inlined(name: Node, knowledge: Knowledge, at = name): Expression | null {
  const value = valueOf(name);
  const between = value && targetOf(value.parent) && statementsUpTo(statementOf(value), at);
  if (!between || whyImpure(value, knowledge) || whyChanged(value, between, knowledge)) return null;
  return whyChanged(name, between.slice(1), knowledge) ? null : value;
}

/** Given the names that have been inlined, removes the assignments that nothing else reads. */
export function removeInlined(names: readonly Node[]): Edit[] {
  const statements = new Set(names.map((name) => statementOf(valueOf(name)!)));
  const removed = new Set<Statement>();
  for (const statement of [...statements].toSorted((a, b) => b.from - a.from)) {
    const isGone = (use: Node): boolean =>
      names.includes(use) && (!statements.has(statementOf(use)) || removed.has(statementOf(use)));
    if (readersOf(targetOf(statement)!).every(isGone)) removed.add(statement);
  }
  return removeStatements([...removed]);
}
