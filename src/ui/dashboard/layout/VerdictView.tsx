import type { ReactNode } from "react";
import type { Verdict } from "../../../analysis/verdict";
import { withInlineCode } from "../../kit/inline-code";
import styles from "./layout.module.css";

interface Props extends Omit<Verdict, "about"> {
  /** Says what kind of result this is, where that is not the user's own. */
  badge?: string;
  /** Controls that belong to the whole result. */
  children?: ReactNode;
}

export function VerdictView({ headline, support, figures, badge, children }: Props): ReactNode {
  return (
    <section className={styles.verdict} aria-label="Verdict" data-panel="verdict">
      <div>
        <h1>{withInlineCode(headline)}</h1>
        <p>
          {badge && <span className={styles.badge}>{badge}</span>}
          {withInlineCode(support)}
        </p>
      </div>
      {children}
      <dl>
        {figures.map(({ value, label }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
