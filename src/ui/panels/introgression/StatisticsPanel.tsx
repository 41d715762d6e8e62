import type { ReactNode } from "react";
import type { Derived } from "../../../domains/genetics/answer";
import { DEFAULT_TRIO, OUTGROUP } from "../../../domains/genetics/populations";
import { answerSection, differencesOf, membersOf } from "../../../domains/genetics/present";
import { formatSetting } from "../../../session/settings";
import { derivedOf, versionsOf } from "../../../studies/introgression/held";
import type { Parts } from "../../../studies/introgression/study";
import { DataTable } from "../../kit/DataTable";
import { Notes } from "../../kit/SectionView";
import { Segmented } from "../../kit/Segmented";
import { Toolbar } from "../../kit/Toolbar";
import { useView } from "../../state/view";
import type { PanelProps } from "../props";
import { Notices } from "./Notices";
import styles from "./panel.module.css";
import { chooseTrio, useTrios } from "./Provider";
import { ChosenTrioDownload } from "./TrioDownloads";

/** Without `names`, as in a link, it only shows the order. */
function TrioPicker(props: {
  trio: string[];
  names?: string[];
  onChange(trio: string[]): void;
}): ReactNode {
  const { trio, names } = props;
  /** A population that is in the trio already changes places. */
  const put = (role: number, name: string): void =>
    props.onChange(
      trio.map((each, at) => (at === role ? name : each === name ? trio[role] : each)),
    );
  return DEFAULT_TRIO.map((label, role) => (
    <label key={label}>
      {label}
      <select
        aria-label={label}
        value={trio[role]}
        disabled={!names}
        onChange={({ target }) => put(role, target.value)}
      >
        {(names ?? trio).map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  ));
}

export function StatisticsPanel({ answer, detail, live, rerun }: PanelProps<Parts>): ReactNode {
  const { explored, choice, isPending } = useTrios();
  const { trio, derived } = explored;
  const members = membersOf(trio);
  const { lead, tables, notes } = answerSection({ ...answer, derived }, trio);
  // The controls move at once, and else they say what is shown.
  const picked = isPending ? choice : { trio: members, derived };
  const canSwitch =
    detail?.hasReference ??
    (derived !== choice.derived ||
      versionsOf(answer, members).some((version) => version.derived !== derivedOf(answer)));
  return (
    <>
      <Toolbar>
        <TrioPicker
          trio={picked.trio}
          names={detail?.names.toSpliced(OUTGROUP, 1).toSorted()}
          onChange={(next) => chooseTrio(answer, next)}
        />
        {canSwitch && (
          <Segmented<Derived>
            label="Derived allele"
            options={{ outgroup: "By the outgroup", "as-given": "As given" }}
            value={picked.derived}
            onChange={(next) =>
              useView.setState({ derived: next === derivedOf(answer) ? "" : next })
            }
          />
        )}
        <ChosenTrioDownload />
      </Toolbar>
      <div className={`${styles.statistics} ${styles.result}`} aria-busy={isPending}>
        <Notices live={live} />
        <p>{lead.join(" ")}</p>
        {tables.map((table, index) => (
          <DataTable key={index} table={table} />
        ))}
        <Notes notes={notes} />
      </div>
      {detail && !differencesOf(answer, members) && (
        <button
          type="button"
          className={styles.more}
          onClick={() => rerun({ settings: { trio: formatSetting(members) } })}
        >
          Read the file again for RNDmin
        </button>
      )}
    </>
  );
}
