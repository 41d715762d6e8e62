import { useState, type ReactNode } from "react";
import { countTrios, OUTGROUP, type Groups } from "../../../domains/genetics/populations";
import { formatCount, plural } from "../../../report/format";
import { formatSetting } from "../../../session/settings";
import type { Rerun } from "../../state/open";
import { assignedMap, ROLE_NAMES } from "./assigned-map";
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

  const trios = countTrios(groups.length - 1);

  function run(trio: readonly string[]): void {
    const settings = { trio: formatSetting(trio), outgroup: chosen[OUTGROUP] };
    const pairs = groups.flatMap(([name, members]) =>
      members.map((index) => [samples[index], name] as const),
    );
    rerun({ settings, files: fromMap ? undefined : [assignedMap(new Map(pairs))] });
  }

  return (
    <div className={styles.fields}>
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
      <button type="button" data-primary disabled={!ready} onClick={() => run(chosen.slice(0, 3))}>
        Run
      </button>
      {trios > 1 && (
        <button type="button" disabled={chosen[OUTGROUP] === ""} onClick={() => run([])}>
          Test all {formatCount(trios)} trios
        </button>
      )}
      {!ready && (
        <small>
          Choose four different populations{trios > 1 && ", or for all trios only the outgroup"}.
        </small>
      )}
    </div>
  );
}
