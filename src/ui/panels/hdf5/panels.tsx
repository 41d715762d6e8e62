import { useEffect, useMemo, type ReactNode } from "react";
import {
  contentTables,
  describeContents,
  WORKLOAD_NOTES,
  workloadTable,
} from "../../../domains/hdf5/tables";
import type { Parts } from "../../../studies/hdf5/study";
import { DataTable } from "../../kit/DataTable";
import { Notes, SectionView } from "../../kit/SectionView";
import { Toolbar } from "../../kit/Toolbar";
import { useAnswerOnScreen } from "../../state/view";
import type { PanelProps, StudyPanel, StudyPanels } from "../props";
import { Browser, BrowserContext } from "./browser";
import { ChunksPanel } from "./ChunksPanel";
import { IndexDownload } from "./IndexDownload";
import { MapPanel } from "./MapPanel";
import { StoragePanel } from "./StoragePanel";
import { TreePanel } from "./TreePanel";
import { useChosen } from "./useChosen";

export { VerdictActions } from "./VerdictActions";

export const Provider: StudyPanels<Parts>["Provider"] = function OpenFile({ children, ...props }) {
  const { results, files, startWorker } = props;
  const file = files?.[0]?.ref;
  const browser = useMemo(() => file && new Browser(file, startWorker), [file, startWorker]);
  useEffect(() => () => browser?.close(), [browser]);

  // A link holds a dataset from the tree only while that is the chosen one.
  const { answer, dataset } = useChosen(props);
  const [isBrowsed, browsed] = [answer?.browsed, dataset === answer?.browsed ? dataset : undefined];
  useEffect(() => {
    if (!isBrowsed) return;
    useAnswerOnScreen.setState({ changes: { browsed } });
    return () => useAnswerOnScreen.setState({ changes: undefined });
  }, [results, isBrowsed, browsed]);

  return <BrowserContext value={browser}>{children}</BrowserContext>;
};

function ReadsPanel(props: PanelProps<Parts>): ReactNode {
  const { answer, chosen } = props;
  const { dataset, choose } = useChosen(props);
  // A finding about a group cites reads that are of no one dataset.
  const citesGroup = chosen?.path && answer.datasets.every(({ path }) => path !== chosen.path);
  const lit = chosen?.view === "reads" && citesGroup ? chosen.path : dataset?.path;
  return (
    <>
      <DataTable
        table={workloadTable(answer)}
        isLit={(row) => answer.workloads[row].path === lit}
        onPick={(row) => choose(answer.workloads[row].path)}
      />
      <Notes notes={WORKLOAD_NOTES} />
    </>
  );
}

function ContentsPanel(props: PanelProps<Parts>): ReactNode {
  const { answer, files, rerun, startWorker } = props;
  const { dataset, choose } = useChosen(props);
  const { datasets, groups, links } = contentTables(answer);
  const file = files?.[0]?.ref;
  const tables = [groups, links].filter(({ rows }) => rows.length > 0);
  return (
    <>
      {file && (
        <Toolbar>
          {answer.census.sampled && (
            <button type="button" onClick={() => rerun({ settings: { scan: "full" } })}>
              Scan in full
            </button>
          )}
          <IndexDownload file={file} startWorker={startWorker} />
        </Toolbar>
      )}
      <SectionView section={{ lead: [describeContents(answer)], tables, notes: [] }}>
        {datasets.rows.length > 0 && (
          <DataTable
            table={datasets}
            isLit={(row) => answer.datasets[row] === dataset}
            onPick={(row) => choose(answer.datasets[row].path)}
          />
        )}
      </SectionView>
    </>
  );
}

const hasReads = ({ answer }: PanelProps<Parts>): boolean => answer.workloads.length > 0;
const hasDatasets = ({ answer }: PanelProps<Parts>): boolean => answer.datasets.length > 0;

export const PANELS: StudyPanel<Parts>[] = [
  { id: "reads", title: "Reads", region: "main", shows: hasReads, Content: ReadsPanel },
  { id: "answer", title: "Contents", region: "main", Content: ContentsPanel },
  { id: "file-map", title: "File map", region: "main", Content: MapPanel },
  { id: "storage", title: "Other storage", region: "main", shows: hasReads, Content: StoragePanel },
  {
    id: "tree",
    title: "Tree",
    region: "middle",
    fills: true,
    shows: (props) => props.files !== null || hasDatasets(props),
    Content: TreePanel,
  },
  {
    id: "chunks",
    title: "Chunks",
    region: "right",
    fills: true,
    shows: hasDatasets,
    Content: ChunksPanel,
  },
];
/** Only some files get a trial or a scaling curve, so no place is kept for those. */
export const EXPECTED = ["flame", "functions", "timeline", ...PANELS.map(({ id }) => id)];
