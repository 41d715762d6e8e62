/** The table of changes by function, as a view shows it. */
import type { FunctionChange, FunctionChanges } from "../../analysis/compare/functions";
import { matcher } from "../view/functions";
import { formatSelection, keyOfFrame } from "../view/selection";
import type { View } from "../view/view";

export const MOST_CHANGES = 40;

export function selectionOfChange({ name }: FunctionChange): string {
  return formatSelection({ kind: "function", key: keyOfFrame({ name }) });
}

/** Those that the search finds, or else all that may have changed. */
export function changesInView({ functions }: FunctionChanges, { search }: View): FunctionChange[] {
  return functions.filter(matcher(search) ?? (({ change }: FunctionChange) => change !== 0));
}

export function selectedChange(
  changes: FunctionChanges | null,
  { select }: View,
): FunctionChange | undefined {
  if (!select?.startsWith("function")) return undefined;
  return changes?.functions.find((change) => selectionOfChange(change) === select);
}
