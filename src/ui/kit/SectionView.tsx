import type { ReactNode } from "react";
import type { Section } from "../../document/model";
import { DataTable } from "./DataTable";
import styles from "./kit.module.css";

export function Notes({ notes }: { notes: readonly string[] }): ReactNode {
  return (
    notes.length > 0 && (
      <ul className={styles.notes}>
        {notes.map((note, index) => (
          <li key={index}>{note}</li>
        ))}
      </ul>
    )
  );
}

interface Props {
  section: Section;
  /** Tables that do more than show, before the section's own. */
  children?: ReactNode;
}

export function SectionView({ section: { lead, tables, notes }, children }: Props): ReactNode {
  return (
    <>
      {lead.map((text, index) => (
        <p key={index} className={styles.lead}>
          {text}
        </p>
      ))}
      <div className={styles.tables}>
        {children}
        {tables.map((table, index) => (
          <DataTable key={index} table={table} />
        ))}
      </div>
      <Notes notes={notes} />
    </>
  );
}
