import { useState, type ReactNode } from "react";

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }): ReactNode {
  const [outcome, setOutcome] = useState("");

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      setOutcome("Select it to copy");
    }
    setTimeout(() => setOutcome(""), 2000);
  }

  return (
    <button type="button" onClick={copy} aria-live="polite">
      {outcome || label}
    </button>
  );
}
