import type { ReactNode } from "react";
import type { Frame } from "../../../report/schema";
import { formatSelection, keyOfFrame } from "../../../session/view/selection";
import { useView } from "../../state/view";
import styles from "./functions.module.css";

export function selectionOf(frame: Frame): string {
  return formatSelection({ kind: "function", key: keyOfFrame(frame) });
}

/** A function's name, which selects it. */
export function FunctionButton({
  frame,
  children,
}: {
  frame: Frame;
  children: ReactNode;
}): ReactNode {
  return (
    <button
      type="button"
      className={styles.function}
      title={frame.file}
      onClick={() => useView.setState({ select: selectionOf(frame) })}
    >
      {children}
    </button>
  );
}
