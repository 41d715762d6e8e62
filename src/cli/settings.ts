import { quote } from "../report/format";
import { InputError } from "../report/input-error";
import type { Settings } from "../session/settings";

export const SET_OPTION = {
  value: "NAME=VALUE",
  multiple: true,
  help: "set a parameter; may be repeated",
} as const;

export function settingsOf(assignments: readonly string[] = []): Settings {
  const pairs = assignments.map((assignment) => {
    const [, name, value] = /^(.+?)=(.*)$/s.exec(assignment) ?? [];
    if (name === undefined)
      throw new InputError(`--set needs name=value, not ${quote(assignment)}.`);
    return [name, value];
  });
  return Object.fromEntries(pairs);
}
