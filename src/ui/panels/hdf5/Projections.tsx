import { useState, type ReactNode } from "react";
import type { Answer } from "../../../domains/hdf5/answer";
import { STORAGE, type Storage } from "../../../domains/hdf5/projection";
import { projectionTable } from "../../../domains/hdf5/tables";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { Notes } from "../../kit/SectionView";
import styles from "./panel.module.css";

const FIGURES = [
  ["milliseconds", "ms a read"],
  ["megabytesPerSecond", "MB/s"],
] as const;

export function Projections({ answer }: { answer: Answer }): ReactNode {
  const [storages, setStorages] = useState(STORAGE);

  function edit(index: number, figure: keyof Storage, value: number): void {
    if (value > 0 && value < Infinity)
      setStorages(storages.with(index, { ...storages[index], [figure]: value }));
  }

  return (
    <Card id="storage" title="On other storage">
      <div className={styles.predicted}>
        <DataTable table={projectionTable(answer, storages)} />
      </div>
      <div className={styles.storages}>
        {STORAGE.map((storage, index) => (
          <fieldset key={storage.name}>
            <legend>{storage.name}</legend>
            {FIGURES.map(([figure, unit]) => (
              <label key={figure}>
                <input
                  type="number"
                  min={0}
                  step="any"
                  aria-label={`${storage.name}, ${unit}`}
                  defaultValue={storage[figure]}
                  onChange={(event) => edit(index, figure, event.target.valueAsNumber)}
                />
                <small>{unit}</small>
              </label>
            ))}
          </fieldset>
        ))}
      </div>
      <Notes
        notes={[
          "The measured time, plus a wait for every read that is not a repeat. The figures are published ones for idle storage: put in your own.",
        ]}
      />
    </Card>
  );
}
