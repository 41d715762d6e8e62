import type { ReactNode } from "react";
import { overview } from "../../../domains/profiles/tables";
import type { Parts } from "../../../studies/profile/study";
import { Toolbar } from "../../kit/Toolbar";
import { SectionView } from "../../kit/SectionView";
import { type PanelProps, type StudyPanel } from "../props";

function Answer({ answer, files, rerun }: PanelProps<Parts>): ReactNode {
  const { tables } = answer;
  const controls = tables && files && (
    <select
      aria-label="Run"
      value={tables.chosen}
      onChange={({ target }) => rerun({ settings: { table: target.value } })}
    >
      {Array.from({ length: tables.count }, (_, index) => (
        <option key={index} value={index + 1}>
          Run {index + 1} of {tables.count}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <Toolbar>{controls}</Toolbar>
      <SectionView section={overview(answer)} />
    </>
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  { id: "answer", title: "The profile", region: "right", Content: Answer },
];
export const EXPECTED = ["flame", "functions", "answer"];
