/** How a Report is being looked at. It goes into the address, so a link restores it. */
import { useCallback } from "react";
import { create } from "zustand";

/** An empty setting means the default. */
export const useView = create<Record<string, string>>(() => ({}));

export function replaceView(settings: Record<string, string> = {}): void {
  useView.setState(settings, true);
}

export function useViewSetting(name: string): [string, (value: string) => void] {
  const value = useView((settings) => settings[name] ?? "");
  return [value, useCallback((next: string) => useView.setState({ [name]: next }), [name])];
}

/** The first of `choices` is the default, also for a value that this version does not know. */
export function useViewChoice<Choice extends string>(
  name: string,
  choices: readonly Choice[],
): [Choice, (value: Choice) => void] {
  const [value, setValue] = useViewSetting(name);
  return [
    choices.find((choice) => choice === value) ?? choices[0],
    (next) => setValue(next === choices[0] ? "" : next),
  ];
}
