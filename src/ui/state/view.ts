/** The view in hand. Panels read and change it; the address, links and saved HTML files carry it. */
import { useCallback } from "react";
import { create } from "zustand";
import type { Setting, View } from "../../session/view/view";

export const useView = create<View>(() => ({}));

export function replaceView(view: View = {}): void {
  useView.setState(view, true);
}

export function useViewSetting(name: Setting): [string, (value: string) => void] {
  const value = useView((view) => view[name] ?? "");
  return [value, useCallback((next: string) => useView.setState({ [name]: next }), [name])];
}

/** The first of `choices` is the default, also for a value that this version does not know. */
export function useViewChoice<Choice extends string>(
  name: Setting,
  choices: readonly Choice[],
): [Choice, (value: Choice) => void] {
  const [value, setValue] = useViewSetting(name);
  return [
    choices.find((choice) => choice === value) ?? choices[0],
    (next) => setValue(next === choices[0] ? "" : next),
  ];
}

/** What a study's panels show beyond the Report's answer, such as a trio that was worked out on demand. */
export const useAnswerOnScreen = create<{ changes?: object }>(() => ({}));
