import { useMemo, type ReactNode } from "react";
import { measureOf, wordsOfChange } from "../../../document/tables/comparison";
import { selectedChange } from "../../../session/comparison/changes";
import { parseSelection } from "../../../session/view/selection";
import { Toolbar } from "../../kit/Toolbar";
import { useViewSetting } from "../../state/view";
import styles from "./compare.module.css";
import type { ComparisonProps } from "./props";
import { wordsOfStack } from "./stack-words";

interface Figures extends Record<"name" | "measure" | "before" | "after" | "change", string> {
  calls?: string;
}

function figuresOf(
  { changes, differential }: Pick<ComparisonProps, "changes" | "differential">,
  select: string,
): Figures | null {
  const chosen = selectedChange(changes, { select });
  if (changes && chosen)
    return {
      name: chosen.name,
      measure: measureOf(changes),
      ...wordsOfChange(chosen, changes.unit),
    };
  const selection = parseSelection(select);
  const row =
    selection?.kind === "stack" ? differential?.drawn.rowOf.get(selection.key) : undefined;
  if (!differential || row === undefined) return null;
  const { frames, tree } = differential.drawn;
  const measure = `${differential.unit === "share" ? "share" : "total"} of this stack`;
  return { name: frames[tree.frame[row]].name, measure, ...wordsOfStack(differential, row) };
}

/** The figures of the selected stack or function, on both sides. */
export function SelectedChange({ changes, differential, pair }: ComparisonProps): ReactNode {
  const [select, setSelect] = useViewSetting("select");
  const figures = useMemo(
    () => figuresOf({ changes, differential }, select),
    [changes, differential, select],
  );
  if (!select) {
    const choices = [differential && "a frame", changes && "a function"].filter(Boolean);
    return <small>Choose {choices.join(" or ")}.</small>;
  }
  const lines = figures && [
    [pair[0], figures.before],
    [pair[1], figures.after],
    ["Change", figures.change],
    ["Calls", figures.calls],
  ];
  return (
    <div aria-live="polite" className={styles.selected}>
      <Toolbar>
        <button type="button" onClick={() => setSelect("")}>
          Clear
        </button>
      </Toolbar>
      <strong>{figures?.name}</strong>{" "}
      <small>{figures?.measure ?? "What was selected is not in this view."}</small>
      {lines && (
        <dl className={styles.values}>
          {lines.map(
            ([name, value], at) =>
              value && (
                <div key={at}>
                  <dt>{name}</dt> <dd>{value}</dd>{" "}
                </div>
              ),
          )}
        </dl>
      )}
    </div>
  );
}
