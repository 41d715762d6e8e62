import type { ReactNode } from "react";
import styles from "./panel.module.css";

interface Props {
  suggested: string;
  onSubmit(selection: string): void;
}

export function SelectionForm({ suggested, onSubmit }: Props): ReactNode {
  return (
    <form className={styles.selection} action={(form) => onSubmit(String(form.get("read")))}>
      <input
        key={suggested}
        name="read"
        aria-label="What does your code read?"
        title="What your code reads, as in h5py. A name, such as t, stands for a loop variable."
        defaultValue={suggested}
        placeholder="/model/sst[t, :, :]"
        spellCheck={false}
        autoComplete="off"
      />
      <button type="submit">Measure it</button>
    </form>
  );
}
