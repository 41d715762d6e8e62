import type { ReactNode } from "react";
import { formatBytes, plural } from "../../../report/format";
import { choicesFor } from "../../../session/choose";
import { fileNamesOf, isOfSample } from "../../../session/origin";
import { STUDIES, studyId } from "../../../studies/table";
import { runAs } from "../../state/open";
import { usePage, type PageRequest, type Shown } from "../../state/page";
import styles from "./top-bar.module.css";

const MOST_CHIPS = 3;

interface Chip {
  name: string;
  note?: string;
}

function chipsOfRequest({ study, files, isSample }: PageRequest): Chip[] {
  if (files.length === 0) return [{ name: STUDIES[study].title, note: "sample" }];
  return files.map(({ ref }) => ({
    name: ref.name,
    note: isSample ? "sample" : formatBytes(ref.size),
  }));
}

function chipsOfReports({ reports }: Shown): Chip[] {
  if (reports.length > 1) return [{ name: plural(reports.length, "Report") }];
  const [report] = reports;
  const name = fileNamesOf(report).at(0) ?? STUDIES[studyId(report.study)].title;
  return [{ name, note: isOfSample(report) ? "Report of a sample" : "Report" }];
}

/** The files in hand, or else what the Report on show was made from. */
export function OpenFiles(): ReactNode {
  const request = usePage((state) => state.request);
  const shown = usePage((state) => state.shown);
  const chips = request ? chipsOfRequest(request) : shown ? chipsOfReports(shown) : [];
  if (chips.length === 0) return null;
  const rest = chips.splice(MOST_CHIPS);
  const label = request ? request.label : shown?.reports.length === 1 && shown.reports[0].label;
  return (
    <ul className={styles.chips} aria-label="Open files">
      {label && (
        <li title={label}>
          <strong>{label}</strong>
        </li>
      )}
      {chips.map(({ name, note }, index) => (
        <li key={index} title={name}>
          <span>{name}</span> <small>{note}</small>
        </li>
      ))}
      {rest.length > 0 && (
        <li title={rest.map(({ name }) => name).join("\n")}>
          <span>{`and ${plural(rest.length, "more", "more")}`}</span>
        </li>
      )}
    </ul>
  );
}

/** Offered where the same files could be studied in another way. */
export function StudyChoice(): ReactNode {
  const request = usePage((state) => state.request);
  if (!request?.files.length || request.isSample) return null;
  const offered = choicesFor(request.files).map(({ study }) => study);
  const choices = offered.includes(request.study) ? offered : [request.study, ...offered];
  if (choices.length < 2) return null;
  return (
    <label className={styles.choice}>
      <small>Study it as</small>
      <select
        value={request.study}
        onChange={({ target }) => runAs({ ...request, study: studyId(target.value), settings: {} })}
      >
        {choices.map((study) => (
          <option key={study} value={study}>
            {STUDIES[study].title}
          </option>
        ))}
      </select>
    </label>
  );
}
