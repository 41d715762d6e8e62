/** Job scripts are real .sh files, whose variables at the top are filled in here. */
import { shellWord } from "../../document/quoting";

type Word = string | number;

/**
 * Fills each empty `name=`, `name=()` and `#SBATCH --name=`. Only numbers go into the last, which no
 * shell reads; null removes its line.
 */
export function fillScript(
  template: string,
  variables: Record<string, Word | readonly Word[]>,
  directives: Record<string, number | null> = {},
): string {
  const blank = /^(#SBATCH --)?([\w-]+)=(?:\(\))?\n/gm;
  return template.replace(blank, (line, isDirective: string | undefined, name: string) => {
    const value = (isDirective ? directives : variables)[name];
    if (value === undefined) return line;
    if (value === null) return "";
    const text =
      typeof value === "object" ? `(${value.map(shellWord).join(" ")})` : shellWord(value);
    return `${isDirective ?? ""}${name}=${text}\n`;
  });
}
