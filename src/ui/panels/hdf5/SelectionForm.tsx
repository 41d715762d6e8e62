import { use, useId, useState, type ReactNode } from "react";
import { parseSelection, SELECTION_PARAMETER } from "../../../domains/hdf5/selection";
import { errorMessage } from "../../../report/input-error";
import { BrowserContext } from "./browser";
import styles from "./panel.module.css";

interface Props {
  suggested: string;
  /** The dataset that indices alone apply to. */
  chosen: string;
  onSubmit(selection: string): void;
}

/** A selection is checked against the open file first, so that a slip costs no run. */
export function SelectionForm({ suggested, chosen, onSubmit }: Props): ReactNode {
  const browser = use(BrowserContext);
  const [text, setText] = useState(suggested);
  const [problem, setProblem] = useState("");
  const problemId = useId();

  async function submit(): Promise<void> {
    if (text.trim() === "") return onSubmit("");
    try {
      const selection = parseSelection(text);
      const path = (await browser?.find(selection, chosen)) ?? chosen;
      onSubmit(selection.path === null ? path + text.trim() : text);
    } catch (error) {
      setProblem(errorMessage(error).replace(`${SELECTION_PARAMETER}: `, ""));
    }
  }

  return (
    <form
      className={styles.selection}
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <input
        aria-label="What does your code read?"
        title="What your code reads, as in h5py. A name, such as t, stands for a loop variable."
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setProblem("");
        }}
        aria-invalid={problem !== ""}
        aria-describedby={problem ? problemId : undefined}
        placeholder="[t, :, :]"
        spellCheck={false}
        autoComplete="off"
      />
      <button type="submit">Measure it</button>
      {problem && (
        <p id={problemId} role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
