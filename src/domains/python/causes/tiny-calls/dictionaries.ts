/** A table's rows as dictionaries, which cost far less to make than a Series. */
import type { Program } from "../../program/program";
import { argumentsFor } from "../../syntax/aliases";
import { codeOf } from "../../syntax/edit";
import { descendants, is, moduleOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { replaceExpression } from "../../syntax/substitute";
import type { Node } from "../../syntax/tree";
import { refuse, type Draft } from "../draft";
import { columnAt, methodAt } from "./tables";

export const NEEDS_SERIES = "A row is used as a Series, and not only by its columns' names.";

/** The name of a function that is like `iterrows`, with the same values in each row. */
export const rowsHelper = (draft: Draft): string =>
  draft.helper(
    "plain_rows",
    (name) => `def ${name}(table):
\t"""Like iterrows, with a dictionary for each row in place of a Series."""
\tcolumns = list(table.columns)
\tfor label, values in zip(table.index, table.to_numpy()):
\t\tyield label, dict(zip(columns, values))`,
  );

/** Makes the uses of a row fit for a dictionary. `home` is in the file that the draft edits. */
export function asDictionary(
  program: Program,
  draft: Draft,
  uses: Node[],
  home: Node | null,
  hops = 3,
): void {
  for (const use of uses) {
    const { parent } = use;
    const isNamed =
      is(parent, "Subscript") &&
      parent.ctx === "load" &&
      (columnAt(parent) || program.valueOf(parent.slice)?.kind === "text");
    if (isNamed || methodAt(parent?.parent ?? null, /^get$/)) continue;
    const isInText = descendants(moduleOf(use), "JoinedStr").some(
      (it) => it.from < use.from && use.to < it.to,
    );
    if (is(parent, "Attribute") && columnAt(parent) && home && moduleOf(use) === moduleOf(home)) {
      const quote = isInText ? "'" : '"';
      draft.add(replaceExpression(parent, `${codeOf(use)}[${quote}${parent.attr}${quote}]`));
      continue;
    }
    const callee = is(parent, "Call") && hops > 0 && program.definitionOf(parent.func);
    const parameter =
      callee && callee.args.find((it) => argumentsFor(parent, callee, it)[0] === use);
    if (!parameter) refuse(NEEDS_SERIES);
    asDictionary(program, draft, variableOf(parameter.name, callee.body[0]).uses, home, hops - 1);
  }
}
