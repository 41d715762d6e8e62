import type { ReactNode } from "react";
import { formatStorages, isUsableFigure, parseStorages } from "../../../domains/hdf5/chosen";
import type { Storage } from "../../../domains/hdf5/projection";
import { projectionTable } from "../../../domains/hdf5/tables";
import type { Parts } from "../../../studies/hdf5/study";
import { DataTable } from "../../kit/DataTable";
import { Notes } from "../../kit/SectionView";
import { useViewSetting } from "../../state/view";
import type { PanelProps } from "../props";
import styles from "./panel.module.css";
import { useChosen } from "./useChosen";

const FIGURES = [
  ["milliseconds", "ms a read"],
  ["megabytesPerSecond", "MB/s"],
] as const;
const NOTE =
  "The measured time, plus a wait for every read that is not a repeat. The figures start as published ones for idle storage: put in your own.";

export function StoragePanel(props: PanelProps<Parts>): ReactNode {
  const { answer, results } = props;
  const { dataset, choose } = useChosen(props);
  const [setting, setSetting] = useViewSetting("storage");
  const storages = parseStorages(setting);
  const pathOf = (row: number): string => answer.workloads[row]?.path ?? "/";

  function edit(index: number, figure: keyof Storage, value: number): void {
    if (isUsableFigure(value))
      setSetting(formatStorages(storages.with(index, { ...storages[index], [figure]: value })));
  }

  return (
    <div className={styles.storage}>
      <div>
        <DataTable
          table={projectionTable(answer, storages)}
          isLit={(row) => pathOf(row) === dataset?.path}
          onPick={(row) => choose(pathOf(row))}
        />
        <Notes notes={[NOTE]} />
      </div>
      <table key={results.created}>
        <caption>Your storage</caption>
        <thead>
          <tr>
            <td />
            {FIGURES.map(([, unit]) => (
              <th key={unit} scope="col">
                {unit}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {storages.map((storage, index) => (
            <tr key={storage.name}>
              <th scope="row">{storage.name}</th>
              {FIGURES.map(([figure, unit]) => (
                <td key={figure}>
                  <input
                    type="number"
                    min={0}
                    step="any"
                    aria-label={`${storage.name}, ${unit}`}
                    defaultValue={storage[figure]}
                    onChange={({ target }) => edit(index, figure, target.valueAsNumber)}
                    // What was left unusable gives way to the figure that the table uses.
                    onBlur={({ target }) => void (target.valueAsNumber = storage[figure])}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
