import type { ReactNode } from "react";
import { answerSection, answerTsv } from "../../../domains/power/tables";
import { formatSetting } from "../../../session/settings";
import { Toolbar } from "../../kit/Toolbar";
import type { Parts } from "../../../studies/power/study";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { DownloadButton } from "../../kit/DownloadButton";
import { SectionView } from "../../kit/SectionView";
import { BENCHMARK_PANELS, type PanelProps, type QuestionProps, type StudyPanel } from "../props";
import Charts from "./Charts";
import styles from "./panel.module.css";

function Answer({ answer }: PanelProps<Parts>): ReactNode {
  const { lead, tables, notes } = answerSection(answer);
  const [power, ...others] = tables;
  return (
    <>
      <Toolbar>
        <DownloadButton name="whyslow-power.tsv" text={() => answerTsv(answer)}>
          Download TSV
        </DownloadButton>
      </Toolbar>
      <div className={styles.power}>
        <DataTable table={power} />
      </div>
      <SectionView section={{ lead, tables: others, notes }} />
    </>
  );
}

export function QuestionPanel({ question, rerun }: QuestionProps<Parts["question"]>): ReactNode {
  const { names } = question.detail;
  function choose(form: FormData): void {
    rerun({ settings: { nullFiles: formatSetting(form.getAll("null")) } });
  }
  return (
    <Card id="question" title="Which replicates have no gene flow?">
      <p>The files' command lines do not show it. Tick the null; the rest are the alternative.</p>
      <form action={choose} className={styles.choice}>
        {names.map((name, index) => (
          <label key={index}>
            <input type="checkbox" name="null" value={name} /> {name}
          </label>
        ))}
        <button type="submit" data-primary>
          Run
        </button>
      </form>
    </Card>
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  {
    id: "distributions",
    title: "Distributions",
    region: "main",
    fills: true,
    Content: ({ answer }) => <Charts answer={answer} />,
  },
  { id: "answer", title: "Power", region: "right", Content: Answer },
];
export const EXPECTED = [...BENCHMARK_PANELS, "scaling", "distributions"];
