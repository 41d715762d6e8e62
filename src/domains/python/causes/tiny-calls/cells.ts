/** Rewrites a loop over a table's cells to work on arrays and dictionaries, which are copied in and out. */
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { insertAfter, insertBefore, type Edit } from "../../syntax/edit";
import { whyChanged } from "../../syntax/effects";
import { calledName } from "../../syntax/imports";
import { readersOf, targetOf } from "../../syntax/inline";
import { contains, descendants, dottedName, enclosingLoops, is } from "../../syntax/query";
import { repeatedPart, same, statementOf } from "../../syntax/query";
import type { Expression, Loop } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { isInTry, loopsToLeave } from "../sites";
import { asDictionary, rowsHelper } from "./dictionaries";
import { cellAt, columnAt, type Cell } from "./tables";

const isWritten = ({ node }: Cell): boolean => "ctx" in node && node.ctx !== "load";
const isRead = ({ node }: Cell): boolean =>
  !is(node.parent, "Assign") || node.parent.value === node;

const cellsIn = (program: Program, loop: Loop): Cell[] =>
  descendants(repeatedPart(loop), "Subscript")
    .flatMap((node) => cellAt(program, node) ?? [])
    .filter(({ table }) => {
      const name = dottedName(table);
      const stores = descendants(loop, "Name", "Attribute").filter(({ ctx }) => ctx !== "load");
      return name && !stores.some((each) => `${name}.`.startsWith(`${dottedName(each)}.`));
    });

/** Why copies of its cells may not stand for a table during the loop, or null. */
function whyNeeded(program: Program, loop: Loop, cells: Cell[]): string | null {
  const [{ table }] = cells;
  const name = dottedName(table);
  if (cells.some(({ column }) => column !== null && typeof column !== "string"))
    return `The columns of \`${name}\` are not named in the source.`;
  const writes = cells.filter(isWritten);
  if (writes.length === 0) {
    const change = whyChanged(table, repeatedPart(loop), program.knowledge);
    return change && `The indexing of \`${name}\` ${change}.`;
  }
  const isOtherUse = descendants(repeatedPart(loop), "Name", "Attribute").some(
    (use) =>
      same(use, table) &&
      !cells.some((cell) => cell.table === use) &&
      calledName(use.parent) !== "len",
  );
  const callsOwn = descendants(repeatedPart(loop), "Call").some((call) => {
    const callee = program.definitionOf(call.func);
    return callee && descendants(callee, "Name", "Attribute").some((each) => same(each, table));
  });
  // A write through `table["a"][i]` reaches the table in some versions of pandas only.
  const isPlain = ({ node, table: owner, column, isByPosition }: Cell): boolean =>
    column !== null &&
    !isByPosition &&
    is(node, "Subscript") &&
    node.value === owner.parent &&
    !columnAt(node.value);
  const isShared = (write: Cell): boolean =>
    cells.some(
      ({ column, isByPosition }) => column === null || (column === write.column && isByPosition),
    );
  const leaves = isInTry(loop) || descendants(loop, "Return", "Yield").length > 0;
  return isOtherUse || callsOwn || leaves || !writes.every(isPlain) || writes.some(isShared)
    ? `\`${name}\` is changed in the loop, and used there in other ways too.`
    : null;
}

/** Only the brackets' surroundings change, so that the index may hold other edits. */
const indexing = ({ node, row }: Cell, name: string): Edit[] => [
  { from: node.from, to: (row.parens ?? row).from, text: `${name}[` },
  { from: (row.parens ?? row).to, to: node.to, text: "]" },
];

function replaceCells(program: Program, draft: Draft, loop: Loop, cells: Cell[]): void {
  const statement = statementOf(loop);
  const table = dottedName(cells[0].table)!;
  const { kind, items = [], dtype = "" } = program.valueOf(cells[0].table)!;
  const hasTimes = [...items, dtype].some((each) => /time|period/.test(each));
  for (const cell of cells) {
    const { column, isByPosition, node } = cell;
    const alike = cells.filter(
      (each) => each.column === column && each.isByPosition === isByPosition,
    );
    const isRow = column === null && kind === "frame";
    const label = JSON.stringify(column);
    const source = column === null ? table : `${table}[${label}]`;
    const wanted =
      typeof column === "string" && /^[a-z]\w*$/i.test(column)
        ? column
        : `${table.split(".").at(-1)}_${isRow ? "rows" : "values"}`;
    const name = draft.once(`${table} ${label} ${isByPosition}`, wanted, (own) => {
      const rows = isRow && `${rowsHelper(draft)}(${table})`;
      let code = isByPosition
        ? hasTimes
          ? `list(${source}.array)`
          : `${source}.to_numpy()`
        : `dict(zip(${table}.index, ${source}.array))`;
      if (rows) code = isByPosition ? `[row for _, row in ${rows}]` : `dict(${rows})`;
      if (alike.some(isWritten)) {
        code = alike.some(isRead) ? `${code} if ${label} in ${table} else {}` : "{}";
        draft.add(
          insertAfter(
            statement,
            `if ${own}:\n\t${table}.loc[list(${own}), ${label}] = list(${own}.values())`,
          ),
        );
      }
      draft.add(insertBefore(statement, `${own} = ${code}`));
    });
    draft.add(indexing(cell, name));
    if (!isRow) continue;
    const holder = targetOf(node.parent);
    const picked = is(node.parent, "Attribute") && columnAt(node.parent);
    if (picked) draft.add({ from: node.to, to: node.parent!.to, text: `["${picked.column}"]` });
    else asDictionary(program, draft, holder ? readersOf(holder) : [node], node);
  }
}

/** For each table that the loop indexes. With `isOptional`, one that cannot be copied is left as it is. */
export function addPlainCells(
  program: Program,
  draft: Draft,
  loop: Loop,
  isOptional = false,
): void {
  const all = cellsIn(program, loop);
  const tables = [...new Set(all.map(({ table }) => dottedName(table)))];
  const groups = tables.map((name) => all.filter(({ table }) => dottedName(table) === name));
  const free = groups.filter((cells) => !whyNeeded(program, loop, cells));
  if (free.length === 0 && !isOptional)
    refuse(
      (groups[0] && whyNeeded(program, loop, groups[0])) ?? "The table is a new one in each trip.",
    );
  for (const cells of free) replaceCells(program, draft, loop, cells);
}

export function byPlainContainers(program: Program, node: Expression): Rewrite {
  const isFit = (loop: Loop): boolean => {
    const all = cellsIn(program, loop);
    const own = all.find((cell) => contains(cell.node, node));
    return (
      !!own &&
      !whyNeeded(
        program,
        loop,
        all.filter(({ table }) => same(table, own.table)),
      )
    );
  };
  const loop =
    loopsToLeave(node, isFit).at(-1) ??
    enclosingLoops(node)[0] ??
    refuse("The loop is in another function.");
  const draft = new Draft(loop);
  addPlainCells(program, draft, loop);
  return draft.rewrite("Take the columns out of the table before the loop");
}
