/** Which trios the table lists, and in what order. */
import type { Answer, Trio } from "../../../domains/genetics/answer";
import { aliasesOf } from "../../../domains/genetics/populations";
import { membersOf, sortTrios, TRIO_COLUMNS } from "../../../domains/genetics/present";
import { ordersOf } from "../../kit/SortHeading";

export const ORDERS = ordersOf(["Z", ...TRIO_COLUMNS.map(({ id }) => id)]);
export const PAGE_ROWS = 50;

/** Stands for a word that is in no population's name. */
const UNKNOWN = "∅";
const WORD = /[^\s,]+/g;

export function sortedBy(trios: readonly Trio[], order: string): Trio[] {
  const [id, reversed] = order.split("-");
  const column = TRIO_COLUMNS.find((each) => each.id === id) ?? TRIO_COLUMNS[0];
  return sortTrios(trios, column, Boolean(column.largestFirst) === !reversed);
}

/** The filter names populations as a link does. */
export function matching(trios: Trio[], filter: string, answer?: Answer): Trio[] {
  const words = filter.toLowerCase().match(WORD);
  if (!words) return trios;
  const aliases = answer && aliasesOf(answer);
  return trios.filter((trio) => {
    const names = membersOf(trio)
      .map((name) => aliases?.get(name) ?? name)
      .join("\n")
      .toLowerCase();
    return words.every((word) => names.includes(word));
  });
}

/** The filter goes into links, and what was typed may be a sample's name. */
export function shareableFilter(typed: string, answer: Answer): string {
  const aliases = aliasesOf(answer);
  const all = answer.populations?.map(({ name }) => name) ?? answer.trios.flatMap(membersOf);
  const names = all
    .map((name) => aliases.get(name) ?? name)
    .join("\n")
    .toLowerCase();
  return typed.replace(WORD, (word) => {
    const own = all.find((name) => name.toLowerCase() === word.toLowerCase());
    return aliases.get(own ?? word) ?? (names.includes(word.toLowerCase()) ? word : UNKNOWN);
  });
}
