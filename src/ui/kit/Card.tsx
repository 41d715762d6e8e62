import type { ReactNode } from "react";
import styles from "./kit.module.css";

interface Props {
  id: string;
  title: string;
  controls?: ReactNode;
  children: ReactNode;
}

export function Card({ id, title, controls, children }: Props): ReactNode {
  return (
    <section id={id} className={styles.card} aria-labelledby={`${id}-title`}>
      <div className={styles.cardHead}>
        <h2 id={`${id}-title`}>{title}</h2>
        {controls}
      </div>
      {children}
    </section>
  );
}
