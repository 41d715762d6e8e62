import { useState, type ReactNode } from "react";
import { LEAVE_OUT } from "../../../domains/genetics/populations";
import { formatCount } from "../../../report/format";
import type { Rerun } from "../../state/open";
import { assignedMap, ROLE_NAMES } from "./assigned-map";
import styles from "./panel.module.css";

const MOST_LISTED = 2000;

export function AssignSamples({ samples, rerun }: { samples: string[]; rerun: Rerun }): ReactNode {
  const [roles, setRoles] = useState(() => new Map(samples.map((sample) => [sample, LEAVE_OUT])));
  const [filter, setFilter] = useState("");
  const [selected, setSelected] = useState<string[]>([]);
  const matching = samples.filter((sample) => sample.toLowerCase().includes(filter.toLowerCase()));
  const targets = selected.length > 0 || filter === "" ? selected : matching;
  const sizes = ROLE_NAMES.map(
    (role) => [...roles.values()].filter((each) => each === role).length,
  );

  function assign(role: string): void {
    setRoles(new Map([...roles, ...targets.map((sample) => [sample, role] as const)]));
    setSelected([]);
  }

  return (
    <div className={styles.assign}>
      <div>
        <input
          type="search"
          aria-label="Filter samples"
          placeholder="Filter samples"
          value={filter}
          onChange={({ target }) => {
            setFilter(target.value);
            setSelected([]);
          }}
        />
        <select
          multiple
          size={10}
          aria-label="Samples"
          value={selected}
          onChange={({ target }) =>
            setSelected(Array.from(target.selectedOptions, ({ value }) => value))
          }
        >
          {matching.slice(0, MOST_LISTED).map((sample) => (
            <option key={sample} value={sample}>
              {roles.get(sample) === LEAVE_OUT ? sample : `${sample} → ${roles.get(sample)}`}
            </option>
          ))}
        </select>
        {matching.length > MOST_LISTED && (
          <small>The first {formatCount(MOST_LISTED)} are listed; filter to reach the rest.</small>
        )}
      </div>
      <div>
        <small>
          {targets.length > 0
            ? `Put these ${formatCount(targets.length)} in:`
            : "Select or filter some samples."}
        </small>
        {ROLE_NAMES.map((role, index) => (
          <button
            key={role}
            type="button"
            disabled={targets.length === 0}
            onClick={() => assign(role)}
          >
            {role} <small>has {formatCount(sizes[index])}</small>
          </button>
        ))}
        <button type="button" disabled={targets.length === 0} onClick={() => assign(LEAVE_OUT)}>
          None
        </button>
        <button
          type="button"
          data-primary
          disabled={sizes.includes(0)}
          onClick={() =>
            rerun({ files: [assignedMap(roles)], settings: { trio: "", outgroup: "" } })
          }
        >
          Run
        </button>
      </div>
    </div>
  );
}
