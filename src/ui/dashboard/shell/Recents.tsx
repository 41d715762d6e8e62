import { useEffect, useState, type ReactNode } from "react";
import { formatFacts, plural } from "../../../report/format";
import { isStudy, STUDIES } from "../../../studies/table";
import {
  forget,
  listRecents,
  reportOf,
  undoForget,
  useRecents,
  type Recent,
} from "../../state/recents";
import { showReports } from "../../state/results";
import { formatMoment } from "./moment";
import styles from "./recents.module.css";

function reopen(chosen: readonly Recent[]): void {
  showReports(() => Promise.all(chosen.map(reportOf)));
}

function whenOf({ key }: Recent): string {
  return formatMoment(key.split(" ")[0]);
}

function nameOf({ label, files = [], study }: Recent): string {
  return formatFacts(label, files.join(", ") || (isStudy(study) ? STUDIES[study].title : study));
}

export function RecentButton({ recent, onClick }: { recent: Recent; onClick(): void }): ReactNode {
  return (
    <button type="button" className={styles.recent} onClick={onClick}>
      <strong title={nameOf(recent)}>{nameOf(recent)}</strong>
      <span title={recent.headline}>{recent.headline}</span>
      <small>{whenOf(recent)}</small>
    </button>
  );
}

export function Recents(): ReactNode {
  const { list, deleted } = useRecents();
  const [ticked, setTicked] = useState<string[]>([]);
  useEffect(() => void listRecents(), []);
  if (list.length + deleted.length === 0) return null;
  // The oldest is the baseline of a comparison.
  const chosen = list.filter(({ key }) => ticked.includes(key)).toReversed();

  function tick(key: string, isTicked: boolean): void {
    setTicked(isTicked ? [...ticked, key] : ticked.filter((other) => other !== key));
  }

  function deleteChosen(): void {
    setTicked([]);
    void forget(chosen);
  }

  return (
    <section className={styles.recents} aria-labelledby="recents-title">
      <div>
        <h2 id="recents-title">Recent Reports</h2>
        <small role="status">
          {deleted.length > 0
            ? `${plural(deleted.length, "Report")} deleted`
            : "kept in this browser"}
        </small>
        {deleted.length > 0 && (
          <button type="button" onClick={undoForget}>
            Undo
          </button>
        )}
        <button type="button" disabled={chosen.length < 2} onClick={() => reopen(chosen)}>
          Compare
        </button>
        <button type="button" disabled={chosen.length === 0} onClick={deleteChosen}>
          Delete
        </button>
      </div>
      <ul className={styles.list}>
        {list.map((recent) => (
          <li key={recent.key}>
            <input
              type="checkbox"
              aria-label={`Select ${nameOf(recent)}, of ${whenOf(recent)}`}
              checked={ticked.includes(recent.key)}
              onChange={({ target }) => tick(recent.key, target.checked)}
            />
            <RecentButton recent={recent} onClick={() => reopen([recent])} />
          </li>
        ))}
      </ul>
    </section>
  );
}
