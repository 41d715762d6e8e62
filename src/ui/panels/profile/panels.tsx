import type { ReactNode } from "react";
import type { Table } from "../../../document/model";
import { functionTable, kernelTable, overview } from "../../../domains/profiles/tables";
import type { Frame } from "../../../report/schema";
import { matcher } from "../../../session/view/functions";
import { traceOf } from "../../../session/view/source";
import type { Parts } from "../../../studies/profile/study";
import { DataTable } from "../../kit/DataTable";
import { SectionView } from "../../kit/SectionView";
import { Toolbar } from "../../kit/Toolbar";
import { useViewSetting } from "../../state/view";
import { selectionOf } from "../functions/FunctionButton";
import type { PanelProps, StudyPanel } from "../props";
import styles from "./panel.module.css";

/** As many as fit the panel. The rest are under Functions. */
const HEAVIEST = 5;

/** A table with a function a row. What is selected or searched for is lit. */
function FrameTable({ table, frames }: { table: Table; frames: readonly Frame[] }): ReactNode {
  const [select, setSelect] = useViewSetting("select");
  const matches = matcher(useViewSetting("search")[0]);
  return (
    <div className={styles.frames}>
      <DataTable
        table={table}
        hidesCaption
        isLit={(row) => selectionOf(frames[row]) === select || Boolean(matches?.(frames[row]))}
        titleOf={(row) => frames[row].name}
        onPick={(row) => setSelect(selectionOf(frames[row]))}
      />
    </div>
  );
}

function Answer({ answer, source, files, rerun }: PanelProps<Parts>): ReactNode {
  const { tables: runs, gpu, jobs, blocks } = answer;
  const section = overview(answer);
  const heaviest = answer.functions.slice(0, HEAVIEST);
  const kernels = gpu?.topKernels.length ? kernelTable(gpu) : null;
  const tables = section.tables.filter(({ caption }) => caption !== kernels?.caption);
  const frameNamed = ({ name }: Frame): Frame =>
    traceOf(source).frames.find((frame) => frame.name === name) ?? { name };
  return (
    <>
      {runs && files && (
        <Toolbar>
          <select
            aria-label="Run"
            value={runs.chosen}
            onChange={({ target }) => rerun({ settings: { table: target.value } })}
          >
            {Array.from({ length: runs.count }, (_, index) => (
              <option key={index} value={index + 1}>
                Run {index + 1} of {runs.count}
              </option>
            ))}
          </select>
        </Toolbar>
      )}
      <SectionView section={{ ...section, lead: [section.lead.join(" ")], tables }}>
        {gpu && kernels ? (
          <FrameTable table={kernels} frames={gpu.topKernels.map(frameNamed)} />
        ) : (
          !jobs &&
          !blocks && <FrameTable table={functionTable(answer, heaviest)} frames={heaviest} />
        )}
      </SectionView>
    </>
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  { id: "answer", title: "The whole profile", region: "right", Content: Answer },
];
export const EXPECTED = ["flame", "functions", "answer"];
