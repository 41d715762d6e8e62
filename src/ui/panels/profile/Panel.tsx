import type { ReactNode } from "react";
import { overview } from "../../../domains/profiles/tables";
import type { Parts } from "../../../studies/profile/study";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import type { PanelProps } from "../props";
import { Functions } from "./Functions";

export function Panel({ answer, files, rerun }: PanelProps<Parts>): ReactNode {
  const { tables, jobs, blocks } = answer;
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
    <Card id="answer" title={jobs ? "The jobs" : "The profile"} controls={controls}>
      <SectionView section={overview(answer)} />
      {!jobs && !blocks && <Functions answer={answer} />}
    </Card>
  );
}
