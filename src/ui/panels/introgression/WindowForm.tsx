import { useState, type FormEvent, type ReactNode } from "react";
import type { Windowing } from "../../../domains/genetics/answer";
import { paramsSchema } from "../../../domains/genetics/params";
import { windowingOf } from "../../../domains/genetics/present";
import { formatCount } from "../../../report/format";
import { errorMessage } from "../../../report/input-error";
import { parseSettings, type Settings } from "../../../session/settings";
import styles from "./panel.module.css";

interface Props {
  windowing: Windowing;
  hasPositions: boolean;
  onChange(windowing: Windowing): void;
}

export function WindowForm({ windowing, hasPositions, onChange }: Props): ReactNode {
  const { width, step, unit, minSites } = windowing;
  const [problem, setProblem] = useState("");

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    try {
      const settings = Object.fromEntries(new FormData(event.currentTarget)) as Settings;
      onChange(windowingOf(parseSettings(paramsSchema, settings)) ?? windowing);
      setProblem("");
    } catch (error) {
      setProblem(errorMessage(error));
    }
  }

  return (
    <form className={styles.windowForm} onSubmit={submit}>
      <label>
        <span>Width</span>
        <input name="window" size={9} required defaultValue={formatCount(width)} />
      </label>
      <label>
        <span>Step</span>
        <input
          name="step"
          size={9}
          placeholder="the width"
          defaultValue={step === width ? "" : formatCount(step)}
        />
      </label>
      <label>
        <span>Unit</span>
        <select name="windowUnit" aria-label="Unit" defaultValue={unit}>
          {hasPositions && <option>bases</option>}
          <option>sites</option>
        </select>
      </label>
      <label>
        <span>Thin below</span>
        <input name="minSites" size={6} defaultValue={minSites} />
      </label>
      <button type="submit" data-primary>
        Apply
      </button>
      {problem && <p role="alert">{problem}</p>}
    </form>
  );
}
