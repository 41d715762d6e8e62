import { useState, type ReactNode } from "react";
import type { Answer } from "../../../domains/hdf5/answer";
import {
  arraysOf,
  contentSection,
  WORKLOAD_NOTES,
  workloadTable,
} from "../../../domains/hdf5/tables";
import type { Params } from "../../../studies/hdf5/params";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { Notes, SectionView } from "../../kit/SectionView";
import { useViewSetting } from "../../state/view";
import type { PanelProps } from "../props";
import { ChunksCard } from "./ChunksCard";
import { FileMap } from "./FileMap";
import { IndexDownload } from "./IndexDownload";
import { Projections } from "./Projections";
import { SelectionForm } from "./SelectionForm";
import { Tree } from "./Tree";

export function Panel({ report, files, rerun, startWorker }: PanelProps): ReactNode {
  const answer = report.answer as Answer;
  const { census, map, workloads } = answer;
  const [chosen] = useViewSetting("finding");
  const finding = chosen === "" ? undefined : report.findings[Number(chosen)];
  const isLit = (view: string): boolean => finding?.view === view;
  const [typed, setTyped] = useState((report.params as Params).selection ?? "");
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
                isLit={(row) => isLit("reads") && workloads[row].path === finding?.path}
              />
              <Notes notes={WORKLOAD_NOTES} />
            </>
          )}
        </Card>
      )}
      {arrays.length > 0 && (
        <ChunksCard arrays={arrays} litPath={isLit("chunks") ? finding?.path : undefined} />
      )}
      <Card id="file-map" title="Map of the file" lit={isLit("file-map")}>
        {map ? (
          <FileMap answer={answer} map={map} />
        ) : (
          <small>A short link leaves out the map.</small>
        )}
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
          <Tree key={report.created} file={file} startWorker={startWorker} onChoose={suggest} />
        )}
      </Card>
    </>
  );
}
