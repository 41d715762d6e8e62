import type { ReactNode } from "react";
import { useTheme } from "../kit/theme";
import styles from "./panels.module.css";
import { markOf } from "./roofline/roofline-figure";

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
