import { useMemo, type FormEvent, type ReactNode } from "react";
import { formatBytes } from "../../report/format";
import { fieldsOf, type Field, type Settings } from "../../studies/params";
import { rerun } from "../session/actions";
import type { Job } from "../session/state";
import styles from "./report.module.css";
import { useStudy } from "./useStudy";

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

function submit(event: FormEvent<HTMLFormElement>): void {
  event.preventDefault();
  rerun({ settings: Object.fromEntries(new FormData(event.currentTarget)) as Settings });
}

/** The files in hand, and the study's parameters as a form. */
export function JobBar({ job }: { job: Job }): ReactNode {
  const { study } = useStudy(job.study);
  const fields = useMemo(() => fieldsOf(study.params), [study]);
  return (
    <details className={styles.job}>
      <summary>
        <span>Settings</span>
        {job.files.map(({ ref }, index) => (
          <span key={index} className={styles.file}>
            {ref.name} <small>{formatBytes(ref.size)}</small>
          </span>
        ))}
      </summary>
      <form key={JSON.stringify(job.settings)} onSubmit={submit}>
        {fields.map((field) => (
          <Setting key={field.name} field={field} value={job.settings[field.name] ?? ""} />
        ))}
        <button type="submit" data-primary>
          Run again
        </button>
      </form>
    </details>
  );
}
