import type { ReactNode } from "react";
import styles from "./kit.module.css";

interface Props<Value extends string> {
  label: string;
  options: Partial<Record<Value, string>>;
  value: Value;
  onChange(value: Value): void;
}

export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
}: Props<Value>): ReactNode {
  return (
    <div className={styles.segmented} role="group" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {options[option]}
        </button>
      ))}
    </div>
  );
}
