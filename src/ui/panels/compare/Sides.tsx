import type { ReactNode } from "react";
import { formatLabels, labelsOf, namesOfSides } from "../../../session/comparison/sides";
import { useView, useViewChoice, useViewSetting } from "../../state/view";
import styles from "./compare.module.css";
import type { ComparisonProps } from "./props";

const MAX_LABEL_LENGTH = 60;

/** A label for each side, and which two are set against each other. */
export function Sides({ given, comparison, changes, differential }: ComparisonProps): ReactNode {
  const [typed, setTyped] = useViewSetting("labels");
  const [baseline, setBaseline] = useViewChoice("baseline", Object.keys(given));
  const [other, setOther] = useViewChoice("other", Object.keys(given).slice(1));
  const labels = labelsOf(given, { labels: typed });
  const names = namesOfSides(given, { labels: typed });
  return (
    <div className={styles.sides}>
      {labels.map((label, side) => (
        <div key={side}>
          <input
            aria-label={`Label of side ${side + 1}`}
            placeholder={names[side]}
            title="Type a label. Labels go into links; file names never do."
            maxLength={MAX_LABEL_LENGTH}
            value={label}
            onChange={({ target }) => setTyped(formatLabels(labels.with(side, target.value)))}
          />
          <label>
            <input
              type="radio"
              name="baseline"
              aria-label={`${names[side]} as the baseline`}
              checked={baseline === String(side)}
              onChange={() => {
                useView.setState({ other: "", part: "" });
                setBaseline(String(side));
              }}
            />
            baseline
          </label>
        </div>
      ))}
      {given.length > 2 && (
        <label>
          {(changes ?? differential) ? "In detail" : "In the verdict"}
          <select
            aria-label="Compared with the baseline"
            value={other}
            onChange={({ target }) => {
              useView.setState({ part: "" });
              setOther(target.value);
            }}
          >
            {comparison.sides.slice(1).map((name, at) => (
              <option key={name} value={at + 1}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}
