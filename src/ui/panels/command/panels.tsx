import type { ReactNode } from "react";
import { rolesTable, usageSection } from "../../../domains/timings/sections";
import type { Parts } from "../../../studies/command/study";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { SectionView } from "../../kit/SectionView";
import styles from "../panels.module.css";
import type { QuestionProps, StudyPanel } from "../props";
import { RolesTable } from "./RolesTable";

export function QuestionPanel({ question, rerun }: QuestionProps<Parts["question"]>): ReactNode {
  const { message, detail } = question;
  return (
    <Card id="question" title="What does each column hold?">
      <p>{message.replace(/ Give a role to each .*$/s, "")}</p>
      <RolesTable key={message} table={detail} isAsked rerun={rerun} />
    </Card>
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  {
    id: "answer",
    title: "Cores and memory",
    region: "right",
    shows: ({ answer }) => usageSection(answer).tables.length > 0,
    Content: ({ answer }) => <SectionView section={usageSection(answer)} />,
  },
  {
    id: "columns",
    title: "Your table",
    region: "strip",
    fills: true,
    shows: ({ answer }) => answer.columns !== undefined,
    Content: ({ answer, detail, results, rerun }) =>
      detail ? (
        <RolesTable key={results.created} table={detail} rerun={rerun} />
      ) : (
        <div className={styles.scrolling}>
          <DataTable table={rolesTable(answer)} />
        </div>
      ),
  },
];
export const EXPECTED: string[] = [];
export const LEADS = "scaling";
