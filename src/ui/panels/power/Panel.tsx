import type { ReactNode } from "react";
import { answerSection, answerTsv } from "../../../domains/power/tables";
import { formatSetting } from "../../../session/settings";
import type { Parts } from "../../../studies/power/study";
import { Card } from "../../kit/Card";
import { download } from "../../kit/download";
import { SectionView } from "../../kit/SectionView";
import type { PanelProps, QuestionProps } from "../props";
import Charts from "./Charts";
import styles from "./panel.module.css";

export function Panel({ answer }: PanelProps<Parts>): ReactNode {
  const { lead, tables, notes } = answerSection(answer);
  const save = (): void =>
    download("whyslow-power.tsv", answerTsv(answer), "text/tab-separated-values");
  return (
    <Card
      id="answer"
      title="Power"
      controls={
        <button type="button" onClick={save}>
          Download TSV
        </button>
      }
    >
      <SectionView section={{ lead, tables: [], notes: [] }} />
      <Charts answer={answer} />
      <SectionView section={{ lead: [], tables, notes }} />
    </Card>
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
