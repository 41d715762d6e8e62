import type { ReactNode } from "react";
import styles from "../panels/panels.module.css";
import { markOf } from "../panels/roofline/roofline-figure";
import { useTheme } from "./theme";

/** Below a chart, where it can wrap on a narrow screen. */
export function Legend({ labels }: { labels: readonly string[] }): ReactNode {
  const theme = useTheme();
  return (
    <ul className={styles.legend}>
      {labels.map((label, index) => (
        <li key={index}>
          <span style={{ color: markOf(index, theme).color }} aria-hidden>
            {markOf(index, theme).glyph}
          </span>{" "}
          {label}
        </li>
      ))}
    </ul>
  );
}
