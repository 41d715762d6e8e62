import { useState, type ReactNode } from "react";
import type { Answer } from "../../../domains/hdf5/answer";
import { projectionTable, STORAGE, type Storage } from "../../../domains/hdf5/projection";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { Notes } from "../../kit/SectionView";
import styles from "./panel.module.css";

type Figure = Exclude<keyof Storage, "name">;

const UNITS: Record<Figure, string> = { milliseconds: "ms a read", megabytesPerSecond: "MB/s" };

export function Projections({ answer }: { answer: Answer }): ReactNode {
  const [storages, setStorages] = useState(STORAGE);

  function edit(index: number, figure: Figure, value: number): void {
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
            {(Object.keys(UNITS) as Figure[]).map((figure) => (
              <label key={figure}>
                <input
                  type="number"
                  min={0}
                  step="any"
                  aria-label={`${storage.name}, ${UNITS[figure]}`}
                  defaultValue={storage[figure]}
                  onChange={(event) => edit(index, figure, event.target.valueAsNumber)}
                />
                <small>{UNITS[figure]}</small>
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
