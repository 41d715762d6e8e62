import type { ReactNode } from "react";
import styles from "./panel.module.css";

interface Props {
  typed: string;
  onType(text: string): void;
  onSubmit(): void;
}

export function SelectionForm({ typed, onType, onSubmit }: Props): ReactNode {
  return (
    <form
      className={styles.selection}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <label htmlFor="selection">What does your code read?</label>
      <input
        id="selection"
        value={typed}
        placeholder="/model/sst[t, :, :]"
        spellCheck={false}
        autoComplete="off"
        onChange={(event) => onType(event.target.value)}
      />
      <button type="submit" data-primary>
        Measure it
      </button>
      <small>As in h5py. A name, such as t, stands for a loop variable.</small>
    </form>
  );
}
