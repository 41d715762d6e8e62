import { useState } from "react";

function attempt<T>(work: () => T): T | null {
  try {
    return work();
  } catch {
    // Storage can be switched off; the text then lasts as long as the component.
    return null;
  }
}

export function useStoredText(key: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => attempt(() => localStorage.getItem(key)) ?? "");
  return [
    text,
    (next) => {
      setText(next);
      attempt(() => localStorage.setItem(key, next));
    },
  ];
}
