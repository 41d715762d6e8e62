import { useState, type ReactNode } from "react";
import {
  arraysOf,
  contentSection,
  WORKLOAD_NOTES,
  workloadTable,
} from "../../../domains/hdf5/tables";
import type { Parts } from "../../../studies/hdf5/study";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { Notes, SectionView } from "../../kit/SectionView";
import { type PanelProps, type StudyPanel } from "../props";
import { ChunksCard } from "./ChunksCard";
import { FileMap } from "./FileMap";
import { IndexDownload } from "./IndexDownload";
import { Projections } from "./Projections";
import { SelectionForm } from "./SelectionForm";
import { Tree } from "./Tree";

function Answer(props: PanelProps<Parts>): ReactNode {
  const { results, answer, chosen, files, rerun, startWorker } = props;
  const { census, workloads } = answer;
  const isLit = (view: string): boolean => chosen?.view === view;
  const [typed, setTyped] = useState(results.params.selection ?? "");
  const file = files?.[0]?.ref;
  const arrays = arraysOf(answer);

  function suggest(selection: string): void {
    setTyped(selection);
    document.getElementById("selection")?.focus();
  }

  return (
    <>
      {(file || workloads.length > 0) && (
        <Card id="reads" title="Reads" lit={isLit("reads")}>
          {file && (
            <SelectionForm
              typed={typed}
              onType={setTyped}
              onSubmit={() => rerun({ settings: { selection: typed } })}
            />
          )}
          {workloads.length > 0 && (
            <>
              <DataTable
                table={workloadTable(answer)}
                isLit={(row) => isLit("reads") && workloads[row].path === chosen?.path}
              />
              <Notes notes={WORKLOAD_NOTES} />
            </>
          )}
        </Card>
      )}
      {arrays.length > 0 && (
        <ChunksCard arrays={arrays} litPath={isLit("chunks") ? chosen?.path : undefined} />
      )}
      <Card id="file-map" title="Map of the file" lit={isLit("file-map")}>
        <FileMap answer={answer} />
      </Card>
      {workloads.length > 0 && <Projections answer={answer} />}
      <Card
        id="answer"
        title="What is in the file"
        lit={isLit("answer")}
        controls={
          file && (
            <>
              {census.sampled && (
                <button type="button" onClick={() => rerun({ settings: { scan: "full" } })}>
                  Scan in full
                </button>
              )}
              <IndexDownload file={file} startWorker={startWorker} />
            </>
          )
        }
      >
        <SectionView section={contentSection(answer)} />
        {file && (
          <Tree key={results.created} file={file} startWorker={startWorker} onChoose={suggest} />
        )}
      </Card>
    </>
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  { id: "answer", title: "The file", region: "right", Content: Answer },
];
export const EXPECTED = ["flame", "functions", "timeline", "answer"];
