import { useEffect, useId, useMemo, useRef, useState, type FormEvent, type ReactNode } from "react";
import { parameterIn, withoutFlags } from "../../report/format";
import { errorMessage } from "../../report/input-error";
import { fieldsOf, parseSettings, type Field } from "../../session/settings";
import type { Plan } from "../state/page";
import styles from "./settings.module.css";
import { useStudy } from "./useStudy";

const LABEL: Field = {
  name: "label",
  title: "Label",
  description: "a name for this run, which links show too",
  type: "string",
  preset: "none",
};

interface SettingProps {
  field: Field;
  value?: string;
  problem?: string;
}

function Setting({ field, value = "", problem }: SettingProps): ReactNode {
  const { name, title, description, choices, preset } = field;
  const id = useId();
  const control = { id, name, "aria-invalid": Boolean(problem), "aria-describedby": `${id}-note` };
  return (
    <div className={styles.setting}>
      <label htmlFor={id}>{title}</label>
      {choices ? (
        <select {...control} defaultValue={value || preset}>
          {preset === "" && <option value="">automatic</option>}
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input {...control} defaultValue={value} placeholder={preset || "automatic"} />
      )}
      <small id={`${id}-note`} role={problem && "alert"}>
        {problem ? withoutFlags(problem) : description}
      </small>
    </div>
  );
}

interface Props {
  plan: Plan;
  /** Why a run with these settings was refused. */
  refusal?: string;
  onRun(plan: Plan): void;
  /** The buttons. */
  children: ReactNode;
}

/** A study's parameters. A value that its schema refuses starts nothing. */
export function SettingsForm({ plan, refusal = "", onRun, children }: Props): ReactNode {
  const { study } = useStudy(plan.study);
  const fields = useMemo(() => fieldsOf(study.params), [study]);
  const form = useRef<HTMLFormElement>(null);
  // An object, so that the same mistake made twice moves the focus twice.
  const [problem, setProblem] = useState({ message: refusal });
  useEffect(
    () => form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(),
    [problem],
  );

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const textOf = (name: string): string => String(data.get(name));
    const settings = Object.fromEntries(fields.map(({ name }) => [name, textOf(name)]));
    try {
      parseSettings(study.params, settings);
    } catch (error) {
      return setProblem({ message: errorMessage(error) });
    }
    onRun({ study: plan.study, settings, label: textOf(LABEL.name).trim() || undefined });
  }

  const blamed = fields.find(({ name }) => name === parameterIn(problem.message));
  return (
    <form ref={form} className={styles.form} onSubmit={submit}>
      {problem.message && !blamed && <p role="alert">{problem.message}</p>}
      <div className={styles.fields}>
        {fields.map((field) => (
          <Setting
            key={field.name}
            field={field}
            value={plan.settings[field.name]}
            problem={field === blamed ? problem.message : undefined}
          />
        ))}
        <Setting field={LABEL} value={plan.label} />
      </div>
      <div className={styles.foot}>{children}</div>
    </form>
  );
}
