import { useMemo, type FormEvent, type ReactNode } from "react";
import { formatBytes } from "../../report/format";
import { studiesFor } from "../../session/choose";
import { fieldsOf, type Field, type Settings } from "../../session/settings";
import { STUDIES } from "../../studies/table";
import { runAs } from "../state/open";
import type { Job } from "../state/page";
import { useStudy } from "./useStudy";
import styles from "./workbench.module.css";

function Setting({ field, value }: { field: Field; value: string }): ReactNode {
  const { name, title, description, choices, preset } = field;
  return (
    <label>
      <span>{title}</span>
      {choices ? (
        <select name={name} defaultValue={value || preset}>
          {preset === "" && <option value="">automatic</option>}
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input name={name} defaultValue={value} placeholder={preset || "automatic"} />
      )}
      <small>{description}</small>
    </label>
  );
}

const LABEL: Field = {
  name: "label",
  title: "Label",
  description: "a name for this run, which links show too",
  type: "string",
  preset: "none",
};
const MOST_FILES_SHOWN = 6;

/** Offered where the same files could be studied in another way. */
function OtherStudies({ job }: { job: Job }): ReactNode {
  const ids = job.isSample || job.files.length === 0 ? [] : studiesFor(job.files);
  return (
    ids.length > 1 && (
      <label>
        <small>Study it as </small>
        <select
          value={job.study}
          onChange={({ target }) => runAs({ ...job, study: target.value, settings: {} })}
        >
          {ids.map((id) => (
            <option key={id} value={id}>
              {STUDIES[id].title}
            </option>
          ))}
        </select>
      </label>
    )
  );
}

/** The files in hand, and the study's parameters as a form. */
export function JobBar({ job }: { job: Job }): ReactNode {
  const { study } = useStudy(job.study);
  const fields = useMemo(() => fieldsOf(study.params), [study]);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const { label, ...settings } = Object.fromEntries(
      new FormData(event.currentTarget),
    ) as Settings;
    runAs({ ...job, settings, label: label.trim() || undefined });
  }

  return (
    <div className={styles.bar}>
      <details className={styles.job}>
        <summary>
          <span>Settings</span>
          {job.files.slice(0, MOST_FILES_SHOWN).map(({ ref }, index) => (
            <span key={index} className={styles.file}>
              {ref.name} <small>{formatBytes(ref.size)}</small>
            </span>
          ))}
          {job.files.length > MOST_FILES_SHOWN &&
            ` and ${job.files.length - MOST_FILES_SHOWN} more`}
        </summary>
        <form key={JSON.stringify([job.study, job.settings, job.label])} onSubmit={submit}>
          {fields.map((field) => (
            <Setting key={field.name} field={field} value={job.settings[field.name] ?? ""} />
          ))}
          <Setting field={LABEL} value={job.label ?? ""} />
          <button type="submit" data-primary>
            Run again
          </button>
        </form>
      </details>
      <OtherStudies job={job} />
    </div>
  );
}
