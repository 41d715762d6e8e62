import { useState, type ReactNode } from "react";
import { plural } from "../../../report/format";
import type { Rerun } from "../../../widgets/panel";
import { formatSetting } from "../../params";
import { assignedMap, ROLE_NAMES } from "./assigned-map";
import type { Groups } from "./group-by-prefix";
import styles from "./panel.module.css";

interface Props {
  samples: string[];
  groups: Groups;
  fromMap: boolean;
  rerun: Rerun;
}

export function ChooseGroups({ samples, groups, fromMap, rerun }: Props): ReactNode {
  const [chosen, setChosen] = useState(() =>
    ROLE_NAMES.map(
      (role) => groups.find(([name]) => name.toLowerCase() === role.toLowerCase())?.[0] ?? "",
    ),
  );
  const ready = !chosen.includes("") && new Set(chosen).size === chosen.length;

  function run(): void {
    const settings = { trio: formatSetting(chosen.slice(0, 3)), outgroup: chosen[3] };
    const pairs = groups.flatMap(([name, members]) =>
      members.map((index) => [samples[index], name] as const),
    );
    rerun({ settings, files: fromMap ? undefined : [assignedMap(new Map(pairs))] });
  }

  return (
    <div className={styles.roles}>
      {ROLE_NAMES.map((role, index) => (
        <label key={role}>
          <span>{role}</span>
          <select
            aria-label={role}
            value={chosen[index]}
            onChange={({ target }) => setChosen(chosen.with(index, target.value))}
          >
            <option value="">Choose…</option>
            {groups.map(([name, members]) => (
              <option key={name} value={name}>
                {name} ({plural(members.length, "sample")})
              </option>
            ))}
          </select>
        </label>
      ))}
      <button type="button" data-primary disabled={!ready} onClick={run}>
        Run
      </button>
      {!ready && <small>Choose four different populations.</small>}
    </div>
  );
}
