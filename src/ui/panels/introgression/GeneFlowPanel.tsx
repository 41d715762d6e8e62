import { useState, type ReactNode } from "react";
import type { Answer, Trio } from "../../../domains/genetics/answer";
import {
  answerSection,
  cellOf,
  findTrio,
  hasManyTrios,
  interpretTrio,
  membersOf,
  TRIO_COLUMNS,
} from "../../../domains/genetics/present";
import { formatCount, formatValue, plural } from "../../../report/format";
import { DERIVED_WORDS, nameOf } from "../../../studies/introgression/held";
import type { Parts } from "../../../studies/introgression/study";
import { SectionView } from "../../kit/SectionView";
import { Toolbar } from "../../kit/Toolbar";
import { useViewSetting } from "../../state/view";
import type { PanelProps } from "../props";
import { Notices } from "./Notices";
import styles from "./panel.module.css";
import { chooseTrio, useTrios } from "./Provider";
import { shareableFilter } from "./trio-rows";
import { ChosenTrioDownload, TableDownloads } from "./TrioDownloads";
import { TrioTable } from "./TrioTable";

function Filter({ answer }: { answer: Answer }): ReactNode {
  const [filter, setFilter] = useViewSetting("trio-filter");
  const [typed, setTyped] = useState("");
  return (
    <input
      type="search"
      className={styles.filter}
      aria-label="Filter trios by population"
      placeholder="Filter by population"
      value={shareableFilter(typed, answer) === filter ? typed : filter}
      onChange={({ target }) => {
        setTyped(target.value);
        setFilter(shareableFilter(target.value, answer));
      }}
    />
  );
}

function countOf({ trios, trios_tested: tested = trios.length }: Answer, listed: number): string {
  if (listed === tested) return `All ${plural(tested, "trio")}`;
  const isCut = trios.length < tested;
  if (isCut && listed < trios.length)
    return `${formatCount(listed)} of this link's ${plural(trios.length, "trio")}`;
  return `${formatCount(listed)} of ${plural(tested, "trio")}${isCut ? " in this link" : ""}`;
}

function ManyTrios({ answer, live, reveal }: PanelProps<Parts>): ReactNode {
  const { rows, explored, isPending } = useTrios();
  const { trio } = explored;
  function pick(members: string[]): void {
    chooseTrio(answer, members);
    reveal("windows");
  }
  return (
    <>
      <Toolbar>
        <small role="status">{countOf(answer, rows.length)}</small>
        <Filter answer={answer} />
        <TableDownloads answer={answer} />
      </Toolbar>
      <Notices live={live} />
      <TrioTable onPick={pick} />
      {!isPending && !findTrio(rows, membersOf(trio)) && (
        <p className={styles.notice}>
          Chosen, and not listed: <strong>{nameOf(trio)}</strong>, with Patterson's D ={" "}
          {formatValue(trio.statistics.D_patterson)}
        </p>
      )}
    </>
  );
}

function figuresOf(trio: Trio): [label: string, value: string][] {
  const { fd, fdM, df, D3, Dplus } = trio.statistics;
  const tested = TRIO_COLUMNS.filter(({ id }) => ["D", "Z", "p", "f4", "sites"].includes(id));
  return [
    ...tested.map((column): [string, string] => [column.label, cellOf(trio, column)]),
    ...Object.entries({ fd, fdM, df, D3, "D+": Dplus }).map(([name, value]): [string, string] => [
      name,
      formatValue(value),
    ]),
  ];
}

function OneTrio({ live }: PanelProps<Parts>): ReactNode {
  const { explored, isPending } = useTrios();
  const { trio, derived } = explored;
  return (
    <>
      <Toolbar>
        <ChosenTrioDownload />
      </Toolbar>
      <Notices live={live} />
      <div className={`${styles.summary} ${styles.result}`} aria-busy={isPending} tabIndex={0}>
        <p>
          <strong>{`(((${trio.P1}, ${trio.P2}), ${trio.P3}), ${trio.outgroup})`}</strong>{" "}
          <small>derived allele {DERIVED_WORDS[derived]}</small>
        </p>
        <dl>
          {figuresOf(trio).map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        {interpretTrio(trio).map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      </div>
    </>
  );
}

export function GeneFlowPanel(props: PanelProps<Parts>): ReactNode {
  const { answer } = props;
  if (answer.trios.length > 0)
    return hasManyTrios(answer) ? <ManyTrios {...props} /> : <OneTrio {...props} />;
  return (
    <div className={styles.summary} tabIndex={0}>
      <SectionView section={answerSection(answer)} />
    </div>
  );
}
