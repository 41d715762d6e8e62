import { useEffect, useState, type ReactNode } from "react";
import { isStudy, STUDIES } from "../../../studies/table";
import { forget, listRecents, useRecents, type Recent } from "../../state/recents";
import { showReports } from "../../state/results";
import styles from "./welcome.module.css";

function reopen(chosen: readonly Recent[]): void {
  showReports(async () => {
    const { openSavedReport } = await import("../../../session/open-report");
    return Promise.all(
      chosen.map(async ({ json }) => openSavedReport(await json.text(), "A recent Report")),
    );
  });
}

function whenOf({ key }: Recent): string {
  return new Date(key.split(" ")[0]).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

export function Recents(): ReactNode {
  const list = useRecents((state) => state.list);
  const [ticked, setTicked] = useState<string[]>([]);
  useEffect(() => void listRecents(), []);
  if (list.length === 0) return null;
  // The oldest is the baseline of a comparison.
  const chosen = list.filter(({ key }) => ticked.includes(key)).toReversed();

  return (
    <section className={styles.recents} aria-labelledby="recents-title">
      <div>
        <h2 id="recents-title">Recent Reports</h2>
        <small>kept in this browser</small>
        <button type="button" disabled={chosen.length < 2} onClick={() => reopen(chosen)}>
          Compare
        </button>
        <button type="button" disabled={chosen.length === 0} onClick={() => forget(ticked)}>
          Delete
        </button>
      </div>
      <ul>
        {list.map((recent) => (
          <li key={recent.key}>
            <input
              type="checkbox"
              aria-label={`Select the Report of ${whenOf(recent)}`}
              checked={ticked.includes(recent.key)}
              onChange={({ target }) =>
                setTicked(
                  target.checked
                    ? [...ticked, recent.key]
                    : ticked.filter((key) => key !== recent.key),
                )
              }
            />
            <button type="button" onClick={() => reopen([recent])}>
              <span>{recent.headline}</span>
              <small>
                {[
                  recent.label,
                  isStudy(recent.study) && STUDIES[recent.study].title,
                  whenOf(recent),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
