import { useMemo, type FormEvent, type ReactNode } from "react";
import { formatBytes } from "../../report/format";
import { choicesFor } from "../../session/choose";
import { fieldsOf, type Field } from "../../session/settings";
import { STUDIES, studyId } from "../../studies/table";
import { runAs } from "../state/open";
import type { PageRequest } from "../state/page";
import { useStudy } from "./useStudy";
import styles from "./dashboard.module.css";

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
function OtherStudies({ request }: { request: PageRequest }): ReactNode {
  const ids =
    request.isSample || request.files.length === 0
      ? []
      : choicesFor(request.files).map(({ study }) => study);
  return (
    ids.length > 1 && (
      <label>
        <small>Study it as </small>
        <select
          value={request.study}
          onChange={({ target }) =>
            runAs({ ...request, study: studyId(target.value), settings: {} })
          }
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
export default function SettingsBar({ request }: { request: PageRequest }): ReactNode {
  const { study } = useStudy(request.study);
  const fields = useMemo(() => fieldsOf(study.params), [study]);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const textOf = (name: string): string => String(form.get(name));
    const settings = Object.fromEntries(fields.map(({ name }) => [name, textOf(name)]));
    runAs({ ...request, settings, label: textOf(LABEL.name).trim() || undefined });
  }

  return (
    <div className={styles.bar}>
      <details className={styles.request}>
        <summary>
          <span>Settings</span>
          {request.files.slice(0, MOST_FILES_SHOWN).map(({ ref }, index) => (
            <span key={index} className={styles.file}>
              {ref.name} <small>{formatBytes(ref.size)}</small>
            </span>
          ))}
          {request.files.length > MOST_FILES_SHOWN &&
            ` and ${request.files.length - MOST_FILES_SHOWN} more`}
        </summary>
        <form
          key={JSON.stringify([request.study, request.settings, request.label])}
          onSubmit={submit}
        >
          {fields.map((field) => (
            <Setting key={field.name} field={field} value={request.settings[field.name] ?? ""} />
          ))}
          <Setting field={LABEL} value={request.label ?? ""} />
          <button type="submit" data-primary>
            Run again
          </button>
        </form>
      </details>
      <OtherStudies request={request} />
    </div>
  );
}
