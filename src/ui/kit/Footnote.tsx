import type { ReactNode } from "react";
import styles from "./kit.module.css";

/** A line at the foot of a panel that fills its room. */
export function Footnote({ children }: { children: ReactNode }): ReactNode {
  return <small className={styles.footnote}>{children}</small>;
}
