import type { ReactNode } from "react";
import styles from "./kit.module.css";

interface Props {
  id: string;
  title: string;
  controls?: ReactNode;
  /** Marks it as the evidence for the chosen finding. */
  lit?: boolean;
  children: ReactNode;
}

export function Card({ id, title, controls, lit = false, children }: Props): ReactNode {
  return (
    <section id={id} className={styles.card} data-lit={lit} aria-labelledby={`${id}-title`}>
      <div className={styles.cardHead}>
        <h2 id={`${id}-title`}>{title}</h2>
        {controls}
      </div>
      {children}
    </section>
  );
}
