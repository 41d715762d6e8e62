import type { ReactNode } from "react";
import styles from "./panel.module.css";
import { useTrios } from "./Provider";

/** Says so when the trio or the settings shown are not those that were chosen. */
export function Notices({ live }: { live: boolean }): ReactNode {
  const { notices } = useTrios();
  return (
    notices.length > 0 && (
      <p role="note" className={styles.notice}>
        {notices.join(" ")} {live && "Your choice follows when the run ends."}
      </p>
    )
  );
}
