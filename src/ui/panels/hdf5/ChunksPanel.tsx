import type { ReactNode } from "react";
import type { DatasetFacts } from "../../../domains/hdf5/answer";
import { chosenRead, datasetsOf } from "../../../domains/hdf5/chosen";
import { formatRanges, readsToCompare } from "../../../domains/hdf5/selection";
import { matrixAbove } from "../../../domains/hdf5/sparse";
import { axisTable, describeDataset, isSliceable, shortPath } from "../../../domains/hdf5/tables";
import type { Parts } from "../../../studies/hdf5/study";
import { DataTable } from "../../kit/DataTable";
import { Footnote } from "../../kit/Footnote";
import { Toolbar } from "../../kit/Toolbar";
import { useViewSetting } from "../../state/view";
import type { PanelProps } from "../props";
import { ChunkGrid } from "./ChunkGrid";
import { measure } from "./measure";
import styles from "./panel.module.css";
import { SelectionForm } from "./SelectionForm";
import { useChosen } from "./useChosen";

function Costs({ dataset }: { dataset: DatasetFacts }): ReactNode {
  const [read, setRead] = useViewSetting("read");
  const ranges = chosenRead(dataset, read);
  const names = readsToCompare(dataset).map((each) => formatRanges(each, dataset.shape));
  return (
    <div className={styles.costs}>
      <ChunkGrid dataset={dataset} ranges={ranges} />
      <DataTable
        table={axisTable(dataset)}
        hidesCaption
        isLit={(row) => names[row] === formatRanges(ranges, dataset.shape)}
        onPick={(row) => setRead(names[row])}
      />
    </div>
  );
}

/** The chosen dataset, and what each way of reading it touches. */
export function ChunksPanel(props: PanelProps<Parts>): ReactNode {
  const { results, files, rerun } = props;
  const { answer, dataset, choose } = useChosen(props);
  const [read] = useViewSetting("read");
  if (!answer || !dataset) return null;

  const { path, shape, selection } = dataset;
  const ranges = isSliceable(dataset) ? chosenRead(dataset, read) : null;
  const { sparse } = answer;
  const isSelected = selection
    ? !ranges || ranges === selection
    : sparse?.selection && matrixAbove(path) === sparse.path;
  const suggested =
    (isSelected && results.params.selection) || path + (ranges ? formatRanges(ranges, shape) : "");

  return (
    <>
      <Toolbar>
        {files && (
          <SelectionForm
            key={suggested}
            suggested={suggested}
            chosen={path}
            onSubmit={(typed) => measure(rerun, typed)}
          />
        )}
      </Toolbar>
      <p className={styles.dataset}>
        <select aria-label="Dataset" value={path} onChange={({ target }) => choose(target.value)}>
          {datasetsOf(answer).map((each, index) => (
            <option key={index} value={each.path}>
              {shortPath(each.path)}
            </option>
          ))}
        </select>
        <small>{describeDataset(dataset)}</small>
      </p>
      {ranges && <Costs dataset={dataset} />}
      <Footnote>
        {ranges
          ? "Worked out from the layout, and not timed."
          : dataset.layout === "virtual"
            ? "The layout of its sources is not known."
            : "It has no values to slice."}
      </Footnote>
    </>
  );
}
