/** How a Report is being looked at. It goes into the address, so a link restores it. */
import { useCallback } from "react";
import { Store, useStore } from "../kit/store";

/** An empty setting means the default. */
export const view = new Store<Record<string, string>>({});

export function useViewSetting(name: string): [string, (value: string) => void] {
  const value = useStore(view, (settings) => settings[name] ?? "");
  return [value, useCallback((next: string) => view.update({ [name]: next }), [name])];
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
