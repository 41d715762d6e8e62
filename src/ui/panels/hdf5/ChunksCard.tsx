import type { ReactNode } from "react";
import type { DatasetFacts } from "../../../domains/hdf5/answer";
import { formatRanges } from "../../../domains/hdf5/selection";
import { axisTable, readsToCompare, shortPath } from "../../../domains/hdf5/tables";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { useViewSetting } from "../../state/view";
import { ChunkGrid } from "./ChunkGrid";
import styles from "./panel.module.css";

interface Props {
  arrays: DatasetFacts[];
  /** That of the chosen finding. */
  litPath: string | undefined;
}

export function ChunksCard({ arrays, litPath }: Props): ReactNode {
  // By number, since the view goes into links and a path may not.
  const [chosenArray, setArray] = useViewSetting("dataset");
  const [chosenRead, setRead] = useViewSetting("read");
  const lit = arrays.find(({ path }) => path === litPath);
  const dataset = (chosenArray === "" ? lit : arrays[Number(chosenArray)]) ?? arrays[0];
  const reads = readsToCompare(dataset);
  const ranges = reads[Number(chosenRead)] ?? reads[0];
  const controls = (
    <>
      <select
        aria-label="Dataset"
        value={arrays.indexOf(dataset)}
        onChange={(event) => setArray(event.target.value)}
      >
        {arrays.map(({ path }, index) => (
          <option key={index} value={index}>
            {shortPath(path)}
          </option>
        ))}
      </select>
      <select
        aria-label="Way of reading"
        value={reads.indexOf(ranges)}
        onChange={(event) => setRead(event.target.value)}
      >
        {reads.map((each, index) => (
          <option key={index} value={index}>
            {formatRanges(each, dataset.shape)}
          </option>
        ))}
      </select>
    </>
  );
  return (
    <Card
      id="chunks"
      title="Chunks under a selection"
      controls={controls}
      lit={litPath !== undefined}
    >
      <div className={styles.beside}>
        <ChunkGrid dataset={dataset} ranges={ranges} />
        <DataTable table={axisTable(dataset)} isLit={(row) => reads[row] === ranges} />
      </div>
    </Card>
  );
}
