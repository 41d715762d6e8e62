import { useState, type FormEvent, type ReactNode } from "react";
import { nameOfColumn, ROLE_TITLES, ROLES, roleSchema } from "../../../domains/timings/roles";
import type { TablePreview } from "../../../domains/timings/roles";
import { formatCount } from "../../../report/format";
import type { Rerun } from "../../state/open";
import styles from "./roles.module.css";

interface Props {
  table: TablePreview;
  /** The roles are a guess, which has to be confirmed. */
  isAsked?: boolean;
  rerun: Rerun;
}

/** The user's table, with a menu of roles above each column. */
export function RolesTable({
  table: { columns, rows, rowCount },
  isAsked,
  rerun,
}: Props): ReactNode {
  const [roles, setRoles] = useState(columns.map(({ role }) => role));
  const isChanged = columns.some(({ role }, index) => role !== roles[index]);

  function submit(event: FormEvent): void {
    event.preventDefault();
    rerun({ settings: { columns: roles.join() } });
  }

  return (
    <form className={styles.form} onSubmit={submit}>
      <div className={styles.scroller} role="group" aria-label="Your table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ heading, could }, index) => (
                <td key={index}>
                  <select
                    aria-label={`Role of ${nameOfColumn(heading, index)}`}
                    data-doubtful={could !== undefined}
                    value={roles[index]}
                    onChange={({ target }) =>
                      setRoles(roles.with(index, roleSchema.parse(target.value)))
                    }
                  >
                    {[...new Set([...(could ?? []), ...ROLES])].map((role) => (
                      <option key={role} value={role}>
                        {ROLE_TITLES[role]}
                      </option>
                    ))}
                  </select>
                </td>
              ))}
            </tr>
            <tr>
              {columns.map(({ heading }, index) => (
                <th key={index} scope="col">
                  {nameOfColumn(heading, index)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, index) => (
                  <td key={index} data-ignored={roles[index] === "ignored"}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rowCount > rows.length && (
          <small>{`${formatCount(rows.length)} of ${formatCount(rowCount)} rows`}</small>
        )}
      </div>
      {(isAsked || isChanged) && (
        <button type="submit" data-primary>
          Use these roles
        </button>
      )}
    </form>
  );
}
